import type { WorkflowCause } from '../../contracts/causes/workflows.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const WORKFLOW_TROUBLES = inBoth<Explanations<WorkflowCause>>(
  {
    'no-site-to-record': ['This tab shows no website.', 'Go to the page where the task begins, and start again.'],
    'nothing-recorded': [
      'Nothing was done in the page, so no workflow was saved.',
      'Start again, and do the task in the tab that you start on.',
    ],
    'nothing-to-save': ['No step of this task worked, so there is nothing to save.', 'Do the task again first.'],
    'sample-unused': ({ name }) => [
      `The value of “${name}” is in none of the steps.`,
      'Give it just as it was typed, or leave it out.',
    ],
    'target-unnamed': [
      'A step used something that has no name by which to find it again.',
      'Record the task yourself, or do that step another way.',
    ],
    'secret-in-pieces': [
      'A password or a code was typed in pieces, which cannot be saved.',
      'Do the task again, and enter it all at once.',
    ],
    'lookup-writes': [
      'That task sent something to the site, and a lookup must only look.',
      'Choose a task that only searches. If this one does, tick the box that says so.',
    ],
    'lookup-proves-nothing': [
      'That task did not end by checking that the record is shown.',
      'Ask in the chat to search for the record and to check that it is there, and give its values here.',
    ],
    'workflow-missing': ({ name }) => [`There is no workflow “${name}” any more.`, 'Record or import it again.'],
    'workflow-taken': ({ name }) => [`There is a workflow “${name}” already.`, 'Take another name.'],
    'workflow-unreadable': ({ name }) => [
      `“${name}” is not a workflow that Surefoot can read.`,
      'It may be another kind of file, damaged, or from a later version. Export it again, or update Surefoot.',
    ],
    'secret-missing': [
      'This needs a password that Surefoot does not have.',
      "Give it on the workflow's own screen, or under Secrets in the options.",
    ],
    'value-misplaced': ({ name }) => [
      `“${name}” chooses the record or the page, and this value cannot do that.`,
      'Give it another value.',
    ],
  },
  {
    'no-site-to-record': ['这个标签页没有打开网站。', '请先打开任务开始的页面，再重新开始。'],
    'nothing-recorded': [
      '页面中没有任何操作，因此没有保存工作流。',
      '请重新开始，并在开始录制时的那个标签页中完成任务。',
    ],
    'nothing-to-save': ['这个任务没有任何一步成功，没有可保存的内容。', '请先重做任务。'],
    'sample-unused': ({ name }) => [`“${name}”的值没有出现在任何步骤中。`, '请按当时输入的原样填写，或者不使用它。'],
    'target-unnamed': ['有一步用到的元素没有可供再次查找的名称。', '请自己录制这个任务，或换一种方式完成那一步。'],
    'secret-in-pieces': ['密码或验证码是分段输入的，无法保存。', '请重做任务，并一次输入完整。'],
    'lookup-writes': [
      '那个任务向网站提交了内容，而查询只能查看。',
      '请选择一个只做搜索的任务。如果它确实只是搜索，请勾选相应的选项。',
    ],
    'lookup-proves-nothing': [
      '那个任务最后没有确认记录已显示。',
      '请在对话中要求搜索这条记录并确认它存在，然后在这里填写它的值。',
    ],
    'workflow-missing': ({ name }) => [`工作流“${name}”已不存在。`, '请重新录制或导入。'],
    'workflow-taken': ({ name }) => [`已有名为“${name}”的工作流。`, '请换一个名称。'],
    'workflow-unreadable': ({ name }) => [
      `“${name}”不是 Surefoot 能读取的工作流。`,
      '它可能是其他类型的文件、已损坏，或来自更新的版本。请重新导出，或更新 Surefoot。',
    ],
    'secret-missing': ['这需要一个密码，而 Surefoot 没有它。', '请在该工作流的页面上提供，或在选项的“机密”中添加。'],
    'value-misplaced': ({ name }) => [`“${name}”用于确定记录或页面，而这个值做不到。`, '请换一个值。'],
  },
);
