// What a page costs in Chromium: its download, its first frame, and each frame beside the native one.
// Then how soon a gallery of 1,000 maps is shown. Run scripts/check-web first.
// usage: node bench/web.js MAP...
import { execFileSync } from 'node:child_process';
import { linkSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launch, serve } from '../tests/support/browser.js';

const FRAMES = 3000;
const VISITS = 5;
const maps = process.argv.slice(2);
const work = mkdtempSync(join(tmpdir(), 'leafcast-'));
const run = (program, ...words) => execFileSync(`build/${program}`, words, { encoding: 'utf8', stdio: 'pipe' });
run('leafcast', 'web', ...maps, '-o', join(work, 'site'));
const host = await serve(work);

/** In the page. Frames after the first come only when they are asked for. */
function takeOver() {
    let next;
    let now = 0;
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (callback) => {
        if (!next) request(() => globalThis.frame() ?? console.log('drawn'));
        next = callback;
    };
    globalThis.frame = () => next?.((now += 1000 / 60));
    // Sound is mixed by the clock, and on a desktop has a thread of its own.
    globalThis.AudioContext = class { resume() {} };
}

function silence(pattern) {
    const calls = WebGL2RenderingContext.prototype;
    for (const name of Object.keys(calls)) if (new RegExp(pattern).test(name)) calls[name] = () => {};
}

/** As bench/visit.cpp walks. */
function walk(frames) {
    const key = (type, code) => dispatchEvent(new KeyboardEvent(type, { code }));
    key('keydown', 'KeyR');
    key('keydown', 'KeyW');
    for (let frame = 0; frame < frames; ++frame) {
        if (frame % 120 === 0 || frame % 120 === 30) key(frame % 120 ? 'keyup' : 'keydown', 'ArrowLeft');
        globalThis.frame();
    }
}

/** Returns a function that stops the count. That gives the CPU milliseconds of the busiest process of a kind. */
async function startCounting(browser, page) {
    const system = await browser.newBrowserCDPSession();
    await page.waitForTimeout(3000); // for the browser's own processes to come to rest
    const processes = async () => (await system.send('SystemInfo.getProcessInfo')).processInfo;
    const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
    return async () => {
        const after = await processes();
        return (kind) =>
            Math.round(1000 * Math.max(...after.filter(({ type }) => type === kind).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0))));
    };
}

/** From the dropping of a zip on the page that opens files, to its first frame. */
async function cpuToOpen(zip) {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${host}site/open.html`);
    const stop = await startCounting(browser, page);
    await page.setInputFiles('#files', zip);
    await page.waitForSelector('#stage[data-state=playing]');
    const spent = await stop();
    await browser.close();
    return spent('renderer');
}

/** Opens a map's page in a new browser, and waits for its first frame. */
async function arrive(map) {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const files = [];
    page.on('request', (request) => files.push(readFileSync(join(work, new URL(request.url()).pathname))));
    await page.addInitScript(takeOver);
    await page.goto(`${host}site/leafcast/icon.svg`); // so that the page's process has started
    const stop = await startCounting(browser, page);
    await Promise.all([page.waitForEvent('console'), page.goto(`${host}site/${basename(map, '.bsp')}.html`)]);
    return { browser, page, files, spent: await stop() };
}

async function measure(map) {
    const firstFrames = [];
    for (let visit = 0; visit < VISITS; ++visit) {
        const { browser, spent } = await arrive(map);
        firstFrames.push(spent('renderer'));
        await browser.close();
    }
    firstFrames.sort((a, b) => a - b);

    const { browser, page, files, spent } = await arrive(map);
    await page.evaluate(silence, '^(clear|drawElements|blitFramebuffer)$');
    await page.evaluate(walk, FRAMES);
    await page.evaluate(silence, '^(active|bind|blend|buffer|clear|depth|disable$|enable$|polygon|texSub|uniform|useProgram|viewport)');
    const metrics = await page.context().newCDPSession(page);
    await metrics.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () => (await metrics.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    // The two take turns, and each counts its best, since other work on the machine only adds time.
    let [each, native] = [Infinity, Infinity];
    for (let turn = 0; turn < 3; ++turn) {
        const start = await busy();
        await page.evaluate(walk, FRAMES);
        each = Math.min(each, (1e6 * ((await busy()) - start)) / FRAMES);
        native = Math.min(native, Number(run('bench/visit_bench', map, String(FRAMES))));
    }
    await browser.close();

    try {
        run('leafcast', 'check', map, '--pack', '-o', join(work, 'pack.zip'));
    } catch {
        // A map that lacks some files is packed with the rest.
    }
    const dropped = await cpuToOpen(join(work, 'pack.zip'));
    const megabytes = (sizes) => Number((sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2));
    return {
        map: basename(map, '.bsp'),
        'zip, MB': megabytes([statSync(join(work, 'pack.zip')).size]),
        'page, MB': megabytes(files.map((file) => file.length)),
        'gzipped, MB': megabytes(files.map((file) => gzipSync(file).length)),
        'first frame, ms': firstFrames[VISITS >> 1],
        'at worst': firstFrames.at(-1),
        'its driver, ms': spent('GPU'),
        'dropped, ms': dropped,
        'frame, µs': Math.round(each),
        'native, µs': Math.round(native),
        ratio: Number((each / native).toFixed(2)),
    };
}

async function measureGallery() {
    mkdirSync(join(work, 'many'));
    copyFileSync('tests/leaf/version-3-desktop.leaf', join(work, 'one.leaf'));
    for (let i = 0; i < 1000; ++i) linkSync(join(work, 'one.leaf'), join(work, `many/map${i}.leaf`));
    run('leafcast', 'web', join(work, 'many'), '-o', join(work, 'archive'));
    const browser = await launch();
    const page = await browser.newPage();
    let requests = 0;
    page.on('request', () => ++requests);
    await page.goto(`${host}archive/index.html`, { waitUntil: 'networkidle' });
    const [painted, loaded] = await page.evaluate(() => [
        performance.getEntriesByName('first-contentful-paint')[0].startTime,
        performance.getEntriesByType('navigation')[0].loadEventEnd,
    ]);
    await browser.close();
    console.log(`1,000 maps: shown after ${Math.round(painted)} ms, loaded after ${Math.round(loaded)}, in ${requests} requests`);
}

const rows = [];
for (const map of maps) rows.push(await measure(map));
console.table(rows);
await measureGallery();
rmSync(work, { recursive: true });
