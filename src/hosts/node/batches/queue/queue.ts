// Loaded on demand, so that only a batch with --queue and a worker load BullMQ.
export { queueRunner } from './client.ts';
export { serveQueue } from './worker.ts';
