// For DevTools, through which the driver's tests run in the panel. No page or other extension can reach this global.
import { Deadline } from '../../contracts/deadline.ts';
import { service } from './work.ts';

const page = (timeoutMs: number) => service.session().page(new Deadline(timeoutMs));

Object.assign(globalThis, { surefoot: { service, page } });
