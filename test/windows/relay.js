// Runs in the Node of Windows, and starts programs there for a test. Under Wine, Node cannot use a pipe of Linux's as a
// standard stream, so the streams travel over loopback, as lines of JSON.
import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

const socket = connect(Number(process.argv[2]), '127.0.0.1').setNoDelay();
const say = (message) => socket.write(`${JSON.stringify(message)}\n`);
const children = new Map();

function start(id, { args, cwd, env }) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  children.set(id, child);
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => say({ id, stream, text }));
  child.stdin.on('error', () => undefined);
  child.on('error', (error) => say({ id, stream: 'stderr', text: error.message }));
  child.on('close', (exit) => say({ id, exit }));
}

createInterface({ input: socket }).on('line', (line) => {
  const { id, program, input, end, kill } = JSON.parse(line);
  if (program) start(id, program);
  if (input) children.get(id).stdin.write(input);
  if (end) children.get(id).stdin.end();
  if (kill) children.get(id).kill();
});
// Its children end with it.
socket.on('close', () => process.exit());
