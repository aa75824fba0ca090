import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Starts a headless browser with no GPU. CHROMIUM names the browser, if that is not `chromium` on PATH. */
export function launch() {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    });
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** Serves a folder on the loopback address, and returns its URL. `fileFor` may map a path to another file. */
export async function serve(folder, fileFor = () => undefined) {
    const server = createServer(async (request, response) => {
        const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
        const bytes = await readFile(fileFor(path) ?? join(folder, path)).catch(() => null);
        response.writeHead(bytes ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' });
        response.end(bytes);
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    server.unref();
    return `http://127.0.0.1:${server.address().port}/`;
}

/** The rows of a VIEWS.tsv. */
export function referenceViews(table) {
    const [columns, ...rows] = readFileSync(table, 'utf8').trim().split('\n').map((line) => line.split('\t'));
    return rows.map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}
