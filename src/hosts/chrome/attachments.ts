// The files that the user has attached to a chat. They have no path that Chrome could open, so each gets one of our own,
// and the protocol's two calls that take paths are answered by handing the page the bytes.
import receiverSource from 'page-script:receive-files';
import type { Protocol } from 'devtools-protocol';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { toBase64 } from '../../text/base64.ts';
import { quote } from '../../text/text.ts';
import { modelsFiles } from './files.ts';

type Send = (method: string, params?: Record<string, unknown>) => Promise<unknown>;

const lent = new Map<string, File>();

/** While `use` runs, the port that it is given lets a model upload these files, by their names, and no others. */
export async function lending<T>(attached: File[], use: (files: FilesPort) => Promise<T>): Promise<T> {
  const folder = `attached:${crypto.randomUUID()}/`;
  for (const file of attached) lent.set(folder + file.name, file);
  const readable = async (name: string) => {
    if (lent.has(folder + name)) return folder + name;
    throw new SurefootError('refused', `the user has not attached ${quote(name)}`, {
      cause: 'not-attached',
      about: { name },
      details: attached.map((file) => `attached: ${quote(file.name, 255)}`),
      next: 'Only an attached file can be uploaded, by its name. Ask the user to attach it.',
    });
  };
  try {
    return await use({ ...modelsFiles, readable });
  } finally {
    for (const { name } of attached) lent.delete(folder + name);
  }
}

/** Does the work of a call that names attached files. Returns nothing for any other call. */
export function handOver(method: string, params: unknown, send: Send): Promise<unknown> | undefined {
  if (method === 'DOM.setFileInputFiles') {
    const { files, backendNodeId } = params as Protocol.DOM.SetFileInputFilesRequest;
    return areLent(files) ? give(files, backendNodeId, undefined, send) : undefined;
  }
  if (method !== 'Input.dispatchDragEvent') return undefined;
  const { type, x, y, data } = params as Protocol.Input.DispatchDragEventRequest;
  if (!areLent(data.files)) return undefined;
  // The page is told of the whole drag at its end, so that the bytes travel once.
  return type === 'drop' ? drop(data.files, { x, y }, send) : Promise.resolve({});
}

const areLent = (paths: string[] | undefined): paths is string[] => paths?.some((path) => lent.has(path)) === true;

async function drop(paths: string[], point: { x: number; y: number }, send: Send): Promise<unknown> {
  const { cssLayoutViewport } = (await send('Page.getLayoutMetrics')) as Protocol.Page.GetLayoutMetricsResponse;
  const inDocument = {
    x: Math.round(point.x + cssLayoutViewport.pageX),
    y: Math.round(point.y + cssLayoutViewport.pageY),
  };
  const { backendNodeId } = (await send(
    'DOM.getNodeForLocation',
    inDocument,
  )) as Protocol.DOM.GetNodeForLocationResponse;
  return give(paths, backendNodeId, point, send);
}

async function give(paths: string[], backendNodeId: number | undefined, point: object | undefined, send: Send) {
  const files = await Promise.all(paths.flatMap((path) => lent.get(path) ?? []).map(packed));
  const { object } = (await send('DOM.resolveNode', { backendNodeId })) as Protocol.DOM.ResolveNodeResponse;
  return send('Runtime.callFunctionOn', {
    objectId: object.objectId,
    functionDeclaration: `function (receiver, files, point) { ${receiverSource} }`,
    arguments: [{ objectId: object.objectId }, { value: files }, { value: point }],
  });
}

async function packed(file: File) {
  const { name, type, lastModified } = file;
  return { name, type, lastModified, base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}
