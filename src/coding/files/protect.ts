import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { isWithin } from '../../system/paths.ts';
import { capped, quote } from '../../text/text.ts';
import { defineCodingTool, done, pathSchema, showPath } from '../tool.ts';

export const protect = defineCodingTool({
  name: 'protect',
  description:
    'Keep every coding tool from changing a file or a folder in this session, or lift that with on: false. With no path, list what is protected.',
  parameters: z.strictObject({ path: pathSchema.optional(), on: z.boolean().default(true) }),
  risk: 'act',
  async execute({ path, on }, { workspace, permit }) {
    const { gate } = workspace;
    const { protection } = gate;
    if (path === undefined) {
      const [always = [], session = []] = [protection.always(), [...protection.added]].map((paths) =>
        paths.map((each) => gate.show(each)),
      );
      const lines = [...session.map((each) => `${showPath(each)} (this session)`), ...always.map(showPath)];
      return {
        exit: 0,
        lines: lines.length > 0 ? capped(lines, 200) : ['nothing here is protected'],
        data: { always, session },
      };
    }
    const name = quote(path, 200);
    if (on) {
      protection.added.add(workspace.find(path));
      return done(`${name} is protected`, { path, protected: true });
    }
    const real = gate.resolve(path);
    if (protection.isAlways(real) || protection.always().some((each) => isWithin(each, real)))
      throw new SurefootError('refused', `${name} is always protected`, {
        next: 'Tell the user what should change in it.',
      });
    if (!protection.added.has(real))
      throw new SurefootError('failed', `${name} has no protection of its own`, {
        next: 'With no path, this lists what has.',
      });
    await permit({
      action: 'coding_protect',
      danger: { subject: `lifting the protection of ${name}`, does: 'let it be changed' },
    });
    protection.added.delete(real);
    return done(`${name} is no longer protected`, { path, protected: false });
  },
});
