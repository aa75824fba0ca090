// The pages in Chromium. scripts/check-web builds what these need.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, serve } from '../support/browser.js';
import { difference, Visitor } from './visitor.js';

const HOSTILE = '</script><img src=x onerror=window.broken=1>';
const work = mkdtempSync(join(tmpdir(), 'leafcast-'));
const site = join(work, 'site');
const leafcast = (...words) => execFileSync('build/leafcast', words, { stdio: 'pipe' });

const hostile = join(work, 'a #1 %41.bsp');
cpSync('sample/maps/undercroft.bsp', hostile);
const entities = /\{\s*"[^\0]*"worldspawn"[^\0]*/.exec(readFileSync(hostile, 'latin1'))[0];
writeFileSync(hostile.replace('.bsp', '.ent'), entities.replace(/"message" "[^"]*"/, `"message" "${HOSTILE}"`));
// In two runs, so that the cloister's exit leads to a map that came later.
leafcast('web', 'sample/maps/cloister.bsp', '-o', site);
leafcast('web', 'sample/maps/undercroft.bsp', hostile, 'sample/models/scarab.mdl', 'build/examples/rings/assets/island.glb', '--game', 'sample', '-o', site);

const host = await serve(site);
const onDisk = `${pathToFileURL(site)}/`;
const browser = await launch();
after(async () => {
    await browser.close();
    rmSync(work, { recursive: true });
});

function assertAlike(one, other, most) {
    assert.ok(difference(one, other) < most, `the pictures differ by ${difference(one, other)}`);
}

async function visit(map, { from = host, fragment = '', ...options } = {}) {
    const visitor = await Visitor.open(browser, `${from}${encodeURIComponent(map)}.html${fragment}`, options);
    await visitor.playing(map);
    return visitor;
}

for (const [hasTouch, from] of [[false, onDisk], [true, host]]) {
    test(`${hasTouch ? 'fingers' : 'keys'} walk through the gate and into the second map`, async () => {
        const visitor = await visit('cloister', { hasTouch, from });
        await visitor.walk([-450, -352], [-470, 128]);
        assert.equal(await visitor.walkTo(-590, 128, 1), false, 'the gate is shut');
        await visitor.walk([-470, 128], [-470, 204]);
        await visitor.face(180);
        await visitor.press('e', '#use');
        await visitor.wait(0.8);
        await visitor.walk([-470, 128], [-590, 128], [-470, 128]);
        await visitor.walk([-450, -352], [450, -352], [450, 128], [610, 128], [630, 240], [816, 240], [816, 512]);
        await visitor.face(180);
        await visitor.forward(0.8);
        await visitor.playing('undercroft');
        assert.match(await visitor.link(), /undercroft\.html#at=/);
        assert.deepEqual(visitor.requests.filter((each) => !each.startsWith(from)), []);
        await visitor.leave();
    });
}

test('a copied link brings back the view', async () => {
    const first = await visit('cloister', { fragment: '#frozen' });
    const start = await first.picture();
    await first.walk([300, -352]);
    await first.face(140);
    const [link, seen] = [await first.link(), await first.picture()];
    const second = await visit('cloister', { fragment: new URL(link).hash });
    assertAlike(await second.picture(), seen, 1);
    assert.ok(difference(start, seen) > 10);
    await Promise.all([first.leave(), second.leave()]);
});

test('a pad walks and flies', async () => {
    const plugIn = () => {
        globalThis.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
        navigator.getGamepads = () => [null, globalThis.pad];
    };
    const visitor = await visit('cloister', { prepare: (page) => page.addInitScript(plugIn) });
    const before = await visitor.place();
    await visitor.page.evaluate(() => {
        dispatchEvent(new Event('gamepadconnected'));
        globalThis.pad.axes[1] = -1;
        globalThis.pad.buttons[3].pressed = true;
    });
    await visitor.wait(0.5);
    await visitor.until('.flying');
    assert.ok((await visitor.place()).y > before.y + 100);
    await visitor.leave();
});

test('sound is queued without a gap, once a key has been pressed', async () => {
    const listen = () => {
        globalThis.queued = [];
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
            const { duration } = this.buffer;
            globalThis.queued.push({ when, duration, peak: Math.max(...this.buffer.getChannelData(0)) });
            start.call(this, when);
        };
    };
    const visitor = await visit('cloister', { prepare: (page) => page.addInitScript(listen) });
    await visitor.page.keyboard.press('c');
    let queued = [];
    for (const end = Date.now() + 30e3; queued.length < 20 && Date.now() < end; await visitor.wait(0.02))
        queued = await visitor.page.evaluate(() => globalThis.queued);
    assert.ok(queued.some(({ peak }) => peak > 0.005), 'the fountain is heard');
    const gaps = queued.slice(1).map(({ when }, i) => when - queued[i].when - queued[i].duration);
    assert.ok(gaps.every((gap) => gap > -1e-6) && gaps.some((gap) => gap < 1e-6));
    await visitor.leave();
});

test('the panel jumps by the overview, and names what is under the cursor', async () => {
    const visitor = await visit('cloister', { fragment: '#at=-470,128,64&angles=0,180,0&walk' });
    const { page } = visitor;
    await page.setViewportSize({ width: 900, height: 500 });
    await page.keyboard.press('m');
    await visitor.until('#pick :text("func_door")');
    const { x, y, width, height } = await page.locator('#plan').boundingBox();
    await page.mouse.click(x + width / 2, y + 0.28 * height);
    await visitor.wait(0.3);
    const place = await visitor.place();
    assert.ok(Math.abs(place.x) < 20 && place.y > 420 && place.z < 140, `in the hall: ${JSON.stringify(place)}`);
    await visitor.leave();
});

test('a model has its sequences, and an open world its hour', async () => {
    for (const [map, change, part] of [
        ['scarab', (page) => page.getByLabel('sequence').selectOption('walk'), /sequence=1/],
        ['island', (page) => page.locator('#hour').fill('22'), /hour=22/],
    ]) {
        const visitor = await visit(map);
        const before = await visitor.picture();
        await visitor.page.keyboard.press('m');
        await change(visitor.page);
        await visitor.wait(0.05);
        assert.ok(difference(await visitor.picture(), before) > 0.3, map);
        assert.match(await visitor.link(), part);
        await visitor.leave();
    }
});

test('a title is only shown, and the gallery finds it', async () => {
    const visitor = await Visitor.open(browser, `${host}index.html`);
    const { page } = visitor;
    await page.fill('#search', 'ONERROR  #1');
    assert.deepEqual(await page.locator('.card:visible b').allTextContents(), [HOSTILE]);
    assert.equal(await page.evaluate(() => globalThis.broken), undefined);
    await page.goto(await page.locator('.card:visible').evaluate((card) => card.href));
    await visitor.playing('a #1 %41');
    assert.equal(await page.textContent('#title'), HOSTILE);
    assert.equal(await page.evaluate(() => globalThis.broken), undefined);
    await visitor.leave();
});

async function drop(visitor, ...files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
        await visitor.fingers.send('Input.dispatchDragEvent', { type, x: 200, y: 100, data });
}

test('a dropped map, folder or zip opens as a published one does, and nothing is sent', async () => {
    const published = await visit('cloister');
    const wanted = await published.picture();
    await published.leave();
    leafcast('check', 'sample/maps/cloister.bsp', '--pack', '-o', join(work, 'pack.zip'));
    leafcast('check', 'sample/maps/cloister.bsp', '--pack', '-o', join(work, 'pack'));
    const [decals, ...loose] = ['decals.wad', 'maps/cloister.bsp', 'cloister.wad'].map((name) => resolve('sample', name));
    for (const [from, files, nearness] of [
        [onDisk, [join(work, 'pack.zip'), decals], 1],
        [host, [join(work, 'pack'), decals], 1],
        [onDisk, loose, 25], // with no sky and no models
    ]) {
        const visitor = await Visitor.open(browser, `${from}open.html`);
        const asked = visitor.requests.length;
        await drop(visitor, ...files);
        await visitor.playing('cloister');
        assertAlike(await visitor.picture(), wanted, nearness);
        assert.match(await visitor.page.textContent('#warnings'), files === loose ? /sky not found/ : /^$/);
        assert.deepEqual(visitor.requests.slice(asked).filter((each) => !/^blob:|icon\.svg$/.test(each)), []);
        await visitor.leave();
    }
});

test('a lost context is replaced', async () => {
    const visitor = await visit('cloister', { fragment: '#bare' });
    const before = await visitor.picture();
    await visitor.page.evaluate(() =>
        document.querySelector('#view canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    await visitor.wait(0.05);
    assertAlike(await visitor.picture(), before, 0.01);
    await visitor.leave();
});

test('it says why it cannot show a level', async () => {
    const level = readFileSync(join(site, 'leafcast/levels/cloister.js'));
    const instead = (reply) => (page) => page.route('**/levels/*', (route) => route.fulfill(reply));
    for (const [prepare, words] of [
        [(page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)), 'no WebGL 2'],
        [instead({ body: level.subarray(0, 9000) }), 'damaged'],
        [instead({ body: Buffer.from(level).fill('A', 9000, 9004) }), 'damaged'],
        [instead({ status: 404 }), 'HTTP 404'],
    ]) {
        const visitor = await Visitor.open(browser, `${host}cloister.html`, { prepare });
        await visitor.until(`[data-state=failed] :text("${words}")`);
        await visitor.leave(/404/);
    }
    const visitor = await Visitor.open(browser, `${host}open.html`);
    writeFileSync(join(work, 'cut.bsp'), readFileSync(hostile).subarray(0, 5000));
    await drop(visitor, join(work, 'cut.bsp'));
    await visitor.until('[data-state=failed] :text("cut.bsp cannot be opened")');
    await visitor.leave();
});

test('a cooked level and a walk have the hashes that they have on Linux', async () => {
    const page = await browser.newPage();
    await page.addScriptTag({ path: 'build-web/web/tests/session_tests.js' });
    const said = await page.evaluate(async () => {
        const lines = [];
        await globalThis.sessionTests({ arguments: ['--gtest_filter=Hashes.*'], print: (line) => lines.push(line) });
        return lines.join('\n');
    });
    assert.match(said, /PASSED +\] 1 test/);
});
