// A worker's whole program. It is text, so that no bundler has a file to find or to rewrite.
import type { ScheduledSystem } from '../../systems/schedule.ts';
import { BATCH } from '../../wasm/generated.ts';
import { BUSY, COUNT, STOPPED, IDLE, LIST, NUMBER, SYSTEMS, UNCLAIMED } from './job-queue.ts';
import type { JobQueue } from './job-queue.ts';

/** The one message that a worker is sent. It answers with null, or with why it cannot start. */
export interface WorkerSetup extends JobQueue {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly index: number;
  /** The address of this worker's Thread. */
  readonly scratch: number;
  readonly schedule: readonly ScheduledSystem[];
}

export const WORKER_SOURCE: string = `
const port = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? self;

function runSystems(kernel, schedule, rows, list, count) {
  const runRows = () => {
    for (let row = 0; rows >> row; row++) if ((rows >> row) & 1) kernel[schedule[row].loop](list, count);
  };
  if (schedule[31 - Math.clz32(rows)].phase !== 'pose') return runRows();
  kernel.beginPoses(list, count);
  while (kernel.nextChunk(true)) runRows();
}

function work(kernel, { job, claimed, finished, states, times, index, scratch, schedule }) {
  kernel.bindThread(scratch);
  const become = (from, to) => Atomics.compareExchange(states, index, from, to) === from;
  let [number, next] = [0, 0];
  const claim = () => {
    if (Atomics.sub(job, ${UNCLAIMED}, 1) <= 0) return -1;
    const batches = Math.ceil(job[${COUNT}] / ${BATCH});
    if (number !== job[${NUMBER}]) next = Math.floor((batches * (index + 1)) / (states.length + 1));
    number = job[${NUMBER}];
    for (let tries = 0; tries < batches; tries++) {
      const batch = next++ % batches;
      if (Atomics.exchange(claimed, batch, number) !== number) return batch;
    }
    return -1;
  };
  while (become(${IDLE}, ${BUSY})) {
    const batch = claim();
    if (batch >= 0) {
      const systems = job[${SYSTEMS}];
      const list = job[${LIST}] + 4 * ${BATCH} * batch;
      const count = Math.min(job[${COUNT}] - ${BATCH} * batch, ${BATCH});
      const start = performance.now();
      try {
        if (Atomics.load(states, index) === ${STOPPED}) return;
        runSystems(kernel, schedule, systems, list, count);
      } catch {
        if (become(${BUSY}, ${STOPPED})) Atomics.store(finished, batch, -number);
        return;
      }
      if (Atomics.load(states, index) === ${STOPPED}) return;
      times[index] += performance.now() - start;
      Atomics.store(finished, batch, number);
    }
    if (!become(${BUSY}, ${IDLE})) return;
    for (let left; (left = Atomics.load(job, ${UNCLAIMED})) <= 0; ) {
      if (Atomics.load(states, index) === ${STOPPED}) return;
      Atomics.wait(job, ${UNCLAIMED}, left);
    }
  }
}

port.onmessage = ({ data }) => {
  const host = new Proxy({}, { get: (_, name) => () => { throw new Error(name); } });
  WebAssembly.instantiate(data.module, { env: { memory: data.memory }, 'host.as': host }).then(
    ({ exports }) => (port.postMessage(null), work(exports, data)),
    (error) => port.postMessage(String(error)),
  );
};
`;
