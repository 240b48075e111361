import { z } from 'zod';
import { plural, quote } from '../../text/text.ts';
import { defineCodingTool, done, pathSchema } from '../tool.ts';
import { MAX_TEXT_BYTES } from '../workspace/text.ts';

export const contentSchema = z.string().max(MAX_TEXT_BYTES);

export const write = defineCodingTool({
  name: 'write',
  description: 'Write a whole file as UTF-8, with its folders. To change a part of one, use coding_replace.',
  parameters: z.strictObject({ path: pathSchema, content: contentSchema }),
  risk: 'act',
  execute({ path, content }, { workspace }) {
    const created = !workspace.has(path);
    workspace.gate.write([{ path, content }]);
    const bytes = Buffer.byteLength(content);
    return done(`${created ? 'created' : 'replaced'} ${quote(path, 200)}, ${plural(bytes, 'byte')}`, {
      path,
      bytes,
      created,
    });
  },
});

export const mkdir = defineCodingTool({
  name: 'mkdir',
  description: 'Make a folder. coding_write makes its own.',
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'act',
  execute({ path }, { workspace }) {
    const created = workspace.gate.mkdir(path);
    return done(`${quote(path, 200)} ${created ? 'was made' : 'was there already'}`, { path, created });
  },
});

const transfer = (name: 'copy' | 'move', verb: string, past: string) =>
  defineCodingTool({
    name,
    description: `${verb} a file or a folder. dest is its whole new path; a file there is replaced, a folder never.`,
    parameters: z.strictObject({ source: pathSchema, dest: pathSchema }),
    risk: 'act',
    execute({ source, dest }, { workspace }) {
      workspace.gate.transfer(name, source, dest);
      return done(`${past} ${quote(source, 200)} to ${quote(dest, 200)}`, { source, dest });
    },
  });

export const copy = transfer('copy', 'Copy', 'copied');
export const move = transfer('move', 'Move or rename', 'moved');

export const remove = defineCodingTool({
  name: 'delete',
  description: 'Delete a file, a link or a folder. coding_revert brings it back.',
  parameters: z.strictObject({
    path: pathSchema,
    recursive: z.boolean().optional().describe('with all that is in it'),
  }),
  risk: 'act',
  execute({ path, recursive = false }, { workspace }) {
    const entries = workspace.gate.remove(path, recursive);
    const inside = entries > 1 ? `, with ${plural(entries - 1, 'entry', 'entries')}` : '';
    return done(`deleted ${quote(path, 200)}${inside}`, { path, entries });
  },
});
