// Exports the maps of the reference views, and has three.js draw each view in headless Chromium.
// usage: node draw.js LEAFCAST CORPUS VIEWS.tsv OUT [PATTERN]
// CHROMIUM names the browser, if that is not `chromium` on PATH.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const [leafcast, corpus, table, out, only = ''] = process.argv.slice(2);
const [columns, ...rows] = readFileSync(table, 'utf8').trim().split('\n').map((line) => line.split('\t'));
const views = rows
    .map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])))
    .filter((view) => new RegExp(only).test(view.picture));

mkdirSync(out, { recursive: true });
const exported = join(out, 'map.glb');
const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/favicon.ico') return response.end();
    response.setHeader('Content-Type', pathname.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.setHeader('Cache-Control', 'no-store');
    response.end(readFileSync(pathname === '/map.glb' ? exported : fileURLToPath(new URL(`.${pathname}`, import.meta.url))));
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
try {
    const page = await browser.newPage();
    for (const view of views) {
        // The references show the world and its brush entities alone.
        const options = ['--time', view.time, '--hide', 'models,sprites,decals', '--no-random-tiles'];
        execFileSync(leafcast, ['export', join(corpus, view.map), '-o', exported, ...options], { stdio: 'pipe' });
        await page.goto(`http://127.0.0.1:${server.address().port}/page.html`);
        const picture = await page.evaluate((each) => globalThis.draw('/map.glb', each), view);
        writeFileSync(join(out, view.picture), picture, 'base64');
    }
} finally {
    await browser.close();
    server.close();
    rmSync(exported, { force: true });
}
