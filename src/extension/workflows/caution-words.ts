import type { Caution } from '../../workflows/learning/cautions.ts';
import { defineWords } from '../words.ts';

/** A password is no caution here, since the workflow's screen offers to keep it. */
export type ShownCaution = Exclude<Caution, { kind: 'password' }>;

type Phrases = { [Kind in ShownCaution['kind']]: (caution: Extract<ShownCaution, { kind: Kind }>) => string };

const quoted = (texts: string[], separator: string) => texts.map((text) => `“${text}”`).join(separator);

export const useCautionWords = defineWords<Phrases>(
  {
    'target-as-given': ({ step }) =>
      `Step ${step} uses something that has no name of its own. It may not be found once the site changes.`,
    'target-ambiguous': ({ step }) =>
      `Step ${step} uses one of several things that look alike, so a run may stop there. Do the task again, and search for the record first.`,
    'record-unchosen': ({ step }) =>
      `Step ${step} works on a record that none of your values chooses, so a run may change the wrong one. Do the task again, and search for the record first.`,
    'secret-parameter': ({ step, parameter }) =>
      `Step ${step} used something secret, such as a card number or a one-time code. It was not kept: give it for each run as “${parameter}”.`,
    'secret-in-text': ({ step }) => `Step ${step} has a password inside another text, where it cannot be filled in.`,
    unreached: ({ step, url }) =>
      `Step ${step} begins at ${url}, and no step leads there. Do the task again, all in one tab.`,
    upload: ({ step, file }) => `Step ${step} uploads “${file}”. For each run, give the whole path of a file.`,
    refused: ({ step }) => `The site refused step ${step}. Record the task again, until the site accepts it.`,
    unproven: ({ step }) =>
      `Nothing showed that step ${step} worked, so no run can be confirmed. Do the task again, and end where the site shows the result.`,
    'proven-by-message': ({ step }) =>
      `Only a general message shows that step ${step} worked, and sites can be wrong. Check the first runs on the site.`,
    'step-flawed': ({ step }) => `What you did as step ${step} cannot be repeated, and is left out. Check the steps.`,
    'action-failed': ({ subject }) =>
      `A step${subject ? ` on “${subject}”` : ''} did not work, and is left out. If it is needed, do the task again.`,
    'action-unnamed': () => 'A step is left out, because what it used has no name to find it by. Check the steps.',
    drag: ({ from }) =>
      `Dragging cannot be recorded, so the drag from “${from}” is left out. Try another way to do it.`,
    'file-unseen': ({ from }) => `No file was seen to come from “${from}”, so none will be uploaded.`,
    'too-long': ({ kept, of }) => `Only the first ${kept} of ${of} steps were kept. Split the task in two.`,
    'sample-shared': ({ parameter, fields }) =>
      `“${parameter}” goes into ${quoted(fields, ' and ')} alike. If they may differ, do the task again with different values.`,
    'sample-short': ({ parameter }) =>
      `The example for “${parameter}” is so short that it may have been taken for something else. Check the steps.`,
    'sample-small': ({ parameter }) =>
      `The example for “${parameter}” is below 1,000, so how the site writes larger numbers is a guess. Try one before a batch.`,
  },
  {
    'target-as-given': ({ step }) => `第 ${step} 步用到的元素没有自己的名称，网站改版后可能找不到它。`,
    'target-ambiguous': ({ step }) =>
      `第 ${step} 步用到的元素有好几个相似的，运行可能会停在这里。请重做任务，并先搜索那条记录。`,
    'record-unchosen': ({ step }) =>
      `第 ${step} 步操作的记录不由你的任何值决定，运行时可能改错记录。请重做任务，并先搜索那条记录。`,
    'secret-parameter': ({ step, parameter }) =>
      `第 ${step} 步用到了卡号或一次性验证码之类的机密内容，它没有被保存。每次运行时请通过“${parameter}”提供。`,
    'secret-in-text': ({ step }) => `第 ${step} 步的一段文字里含有密码，在那里无法自动填入。`,
    unreached: ({ step, url }) => `第 ${step} 步从 ${url} 开始，但没有步骤通向那里。请在同一个标签页中重做任务。`,
    upload: ({ step, file }) => `第 ${step} 步上传了“${file}”。每次运行时请提供文件的完整路径。`,
    refused: ({ step }) => `网站拒绝了第 ${step} 步。请重新录制，直到网站接受为止。`,
    unproven: ({ step }) =>
      `没有迹象表明第 ${step} 步成功了，因此无法确认任何一次运行。请重做任务，等网站显示结果后再结束。`,
    'proven-by-message': ({ step }) =>
      `只有一条笼统的提示表明第 ${step} 步成功了，而网站的提示可能有误。请到网站上核对最初几次运行。`,
    'step-flawed': ({ step }) => `你的第 ${step} 步操作无法重复，已被略去。请检查步骤。`,
    'action-failed': ({ subject }) =>
      `${subject ? `对“${subject}”的` : '有'}一步操作没有成功，已被略去。如果需要它，请重做任务。`,
    'action-unnamed': () => '有一步操作已被略去，因为它用到的元素没有可供查找的名称。请检查步骤。',
    drag: ({ from }) => `拖动无法录制，从“${from}”开始的拖动已被略去。请换一种方式操作。`,
    'file-unseen': ({ from }) => `没有发现通过“${from}”选择的文件，因此不会上传文件。`,
    'too-long': ({ kept, of }) => `共 ${of} 步，只保留了前 ${kept} 步。请把任务拆成两个。`,
    'sample-shared': ({ parameter, fields }) =>
      `“${parameter}”会同时填入${quoted(fields, '和')}。如果它们可能不同，请用不同的值重做任务。`,
    'sample-short': ({ parameter }) => `“${parameter}”的示例值太短，可能与别的内容混淆。请检查步骤。`,
    'sample-small': ({ parameter }) =>
      `“${parameter}”的示例值小于 1,000，网站如何书写更大的数字只是推测。批量运行前请先试一次。`,
  },
);
