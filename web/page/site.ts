// Loads the levels of a site, as apps/cli/site.cpp writes them.
import { make } from './dom';
import { type Bytes, inflated } from './module';
import { showProgress } from './notices';
import type { Level } from './stage';

/** The page of each map that it leads to; and its parcel, as a string of bytes. */
type LevelFile = [exits: Record<string, string>, parcel: string];

const CALL = 'leafcastLevel(';
/** Each byte is one character, whose low bits it is. */
const ENCODING = 'x-user-defined';
const DAMAGED = 'its file is damaged or cut short, so publish it again';

/** From the disk, a page can load a script but cannot fetch. */
function runScript<Values>(url: URL, callee: string): Promise<Values> {
    return new Promise((resolve, reject) => {
        Object.assign(globalThis, {
            [callee](...values: unknown[]): void {
                resolve(values as Values);
            },
        });
        const script = make('script');
        script.setAttribute('charset', ENCODING);
        script.src = url.href;
        script.onload = script.onerror = (event): void => {
            reject(new Error((event as Event).type === 'load' ? DAMAGED : 'its file is missing'));
            script.remove();
        };
        document.head.append(script);
    });
}

async function download(url: URL, bytes?: number): Promise<LevelFile> {
    // So that a map that has been published again is not taken from the cache.
    const response = await fetch(url, { cache: 'no-cache' }).catch(() => null);
    if (!response) throw new Error('the site does not answer');
    if (!response.ok || !response.body) throw new Error(`the site has no file for it (HTTP ${response.status})`);
    const whole = bytes ?? Number(response.headers.get('Content-Length'));
    let arrived = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, onward): void {
            arrived += chunk.length;
            if (whole > 0) showProgress(arrived / whole);
            onward.enqueue(chunk);
        },
    });
    try {
        const text = new TextDecoder(ENCODING).decode(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
        const end = text.lastIndexOf('"');
        const start = text.lastIndexOf('"', end - 1);
        return [JSON.parse(text.slice(CALL.length, start - 1)) as LevelFile[0], text.slice(start + 1, end)];
    } catch {
        throw new Error(DAMAGED);
    }
}

function unescaped(text: string): Bytes {
    const ESCAPE = 61; // '='
    const bytes = new Uint8Array(text.length);
    let size = 0;
    for (let i = 0; i < text.length; ++i) {
        const code = text.charCodeAt(i);
        bytes[size++] = code === ESCAPE ? text.charCodeAt(++i) ^ 0x40 : code;
    }
    return bytes.subarray(0, size);
}

/** Finds the page of a map that may have joined the site after the one that leads to it. */
async function pageOf(map: string): Promise<string | undefined> {
    const url = new URL(`leafcast/pages.js?${Date.now()}`, location.href);
    const [names] = await runScript<[string[]]>(url, 'leafcastPages');
    return names.find((name) => name.toLowerCase() === map);
}

/** `bytes` is the size of its file, if that is known. */
export async function loadLevel(name: string, bytes?: number): Promise<Level> {
    const url = new URL(`leafcast/levels/${encodeURIComponent(name)}.js`, location.href);
    const [pages, text] = await (url.protocol === 'file:' ? runScript<LevelFile>(url, 'leafcastLevel') : download(url, bytes));
    const parcel = await inflated(unescaped(text), 'deflate').catch(() => null);
    if (!parcel) throw new Error(DAMAGED);
    const exits = new Map(Object.entries(pages));
    return {
        name,
        parcel,
        warnings: [],
        page: new URL(`./${encodeURIComponent(name)}.html`, location.href),
        async beyond(map: string): Promise<Level> {
            const page = exits.get(map) ?? (await pageOf(map));
            if (page === undefined) throw new Error('this site does not have it');
            return loadLevel(page);
        },
    };
}
