// The script of open.html.
import script from 'worker.txt';
import { find, make, part } from './dom';
import { chosenFiles, droppedFiles } from './dropped';
import { messageOf } from './module';
import { notify, showFailure, showLoading } from './notices';
import { Player } from './player';
import { type Level, Stage } from './stage';
import type { Dropped, Opener } from './worker';

const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
const list = find('#inputs', HTMLSelectElement);
const inputs = new Set<string>();
/** What the level that is shown lacks. */
let lacking = '';
/** The dropped file that each opened level came from. */
const inputOf = new WeakMap<Level, string>();

const stage = Player.start().then(
    (player) =>
        new Stage(player, (level, title) => {
            document.title = title;
            list.value = inputOf.get(level) ?? '';
            part('stage').dataset.map = level.name;
            lacking = level.warnings.join();
            if (lacking) notify('Something is missing or damaged: the panel says what. You can drop more files.');
        }),
);

function ask<Method extends keyof Opener>(
    method: Method,
    ...values: Parameters<Opener[Method]>
): Promise<ReturnType<Opener[Method]>> {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage([method, values], [port2]);
    return new Promise((resolve, reject) => {
        port1.onmessage = ({ data }: MessageEvent<{ value: ReturnType<Opener[Method]>; error?: string }>): void => {
            if (data.error === undefined) resolve(data.value);
            else reject(new Error(data.error));
        };
    });
}

async function levelOf(input: string): Promise<Level> {
    const level: Level = {
        name: input.replace(/^.*\/|\.[^./]*$/g, ''),
        ...(await ask('open', input)),
        beyond: async (map) => levelOf(await ask('find', input, map)),
    };
    inputOf.set(level, input);
    return level;
}

async function show(input: string, warnings: string[] = []): Promise<void> {
    (await stage).pause();
    list.value = input;
    showLoading(`Opening ${input}`);
    try {
        const level = await levelOf(input);
        level.warnings.unshift(...warnings);
        (await stage).begin(level);
    } catch (error) {
        throw new Error(`${input} cannot be opened: ${messageOf(error)}`, { cause: error });
    }
}

/** Quake's boxes of health and ammunition are .bsp files too, named b_*, and are not maps. */
function isMap(name: string): boolean {
    return /\.bsp$/i.test(name) && !/(^|\/)b_[^/]*$/.test(name);
}

/** Maps come first, and each model before the files of its textures and sequences. */
function sorted(names: Iterable<string>): string[] {
    const key = (name: string): string => `${Number(!isMap(name))}${name.toLowerCase()}`;
    return [...names].sort((a, b) => (key(a) < key(b) ? -1 : 1));
}

function addToList(names: string[]): void {
    for (const name of names) inputs.add(name);
    list.replaceChildren(...sorted(inputs).map((input) => Object.assign(make('option', input), { value: input })));
    list.hidden = inputs.size < 2;
}

/** Opens the map that is shown again, and returns whether the new files have changed what it lacks. */
async function reopen(map: string, warnings: string[]): Promise<boolean> {
    const lacked = lacking;
    await show(map, warnings);
    return lacking !== lacked;
}

/** What is dropped later joins the rest, so a WAD that was missing can follow its map. */
async function take(dropped: Dropped[]): Promise<void> {
    if (dropped.length === 0) return;
    const chosen = list.value;
    const isInMap = isMap(chosen) && part('stage').dataset.state === 'playing';
    const { inputs: added, warnings } = await ask('add', dropped);
    addToList(added);
    const [first = ''] = sorted(added);
    if (isInMap && !isMap(first)) {
        // A model or a sprite may be one that the map lacks. It is shown by itself only if it is not.
        if (await reopen(chosen, warnings)) return;
        if (first) await show(first, warnings);
        else notify('The map has no use for those files.');
    } else if (first || chosen) {
        await show(first || chosen, warnings);
    } else {
        throw new Error(
            warnings.at(0) ?? 'There is no map, model or sprite among those files. They are kept, so drop the map next',
        );
    }
}

function report(work: Promise<void>): void {
    part('welcome').hidden = true;
    work.catch(async (error: unknown) => {
        (await stage).pause();
        showFailure(`${messageOf(error)}.`);
    });
}

for (const id of ['files', 'folder']) {
    const field = find(`#${id}`, HTMLInputElement);
    field.addEventListener('change', () => {
        report(take(chosenFiles(field.files ?? [])));
        field.value = '';
    });
}
list.addEventListener('change', () => {
    report(show(list.value));
    list.blur();
});
for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop' && event.dataTransfer?.files.length) report(droppedFiles(event.dataTransfer).then(take));
    });
}
part('bar').append(part('opening'));
