// Runs Khronos's validator on every .glb below a folder, and fails if it finds an error or a warning.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import validator from 'gltf-validator';

const folder = process.argv[2];
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.glb'));
const kWorstOfNote = 1; // 0 is an error, 1 a warning
let faults = 0;
for (const name of names) {
    const report = await validator.validateBytes(readFileSync(join(folder, name)), { maxIssues: 0 });
    const messages = report.issues.messages.filter((message) => message.severity <= kWorstOfNote);
    for (const { code, pointer, message } of messages.slice(0, 3)) console.log(`${name}: ${code} at ${pointer}: ${message}`);
    faults += messages.length;
}
console.log(`validate: ${faults} errors and warnings in ${names.length} files`);
process.exitCode = faults === 0 && names.length > 0 ? 0 : 1;
