import type { ModelCause, RunCause } from '../../contracts/causes/models.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const MODEL_TROUBLES = inBoth<Explanations<ModelCause>>(
  {
    'wrong-key': ["The model's provider does not accept your key.", 'Enter a working key in the options.'],
    'no-key': ["The model's provider needs a key.", 'Enter one in the options.'],
    'no-quota': ['Your credit with the model is used up.', 'Add credit with its provider, or choose another model.'],
    'model-forbidden': ['Your key may not use this model.', 'Choose another model or key in the options.'],
    'model-unreachable': ['The model cannot be reached.', 'Check your connection, and its address in the options.'],
    'model-unknown': ['The provider does not know this model.', 'Check its name in the options.'],
    'model-silent': ['The model did not answer.', 'Try again, or choose another model.'],
    'model-busy': ['The model is too busy to answer.', 'Try again in a while, or choose another model.'],
    'model-declined': ['The model would not take this task.', 'Word it differently, or choose another model.'],
    'not-a-model': ['No model answers at that address.', 'Check the address in the options.'],
  },
  {
    'wrong-key': ['模型服务商不接受你的密钥。', '请在选项中填写有效的密钥。'],
    'no-key': ['模型服务商要求提供密钥。', '请在选项中填写。'],
    'no-quota': ['你的模型额度已用完。', '请到服务商处充值，或换一个模型。'],
    'model-forbidden': ['你的密钥无权使用这个模型。', '请在选项中更换模型或密钥。'],
    'model-unreachable': ['连接不上模型。', '请检查网络连接，以及选项中的地址。'],
    'model-unknown': ['服务商没有这个模型。', '请在选项中检查模型名称。'],
    'model-silent': ['模型没有回应。', '请重试，或换一个模型。'],
    'model-busy': ['模型太忙，暂时无法回答。', '请稍后重试，或换一个模型。'],
    'model-declined': ['模型不肯接受这个任务。', '请换一种说法，或换一个模型。'],
    'not-a-model': ['这个地址上没有模型。', '请在选项中检查地址。'],
  },
);

export const RUN_TROUBLES = inBoth<Explanations<RunCause>>(
  {
    skipped: ['This was left out, because of what came before it.'],
    'must-look': ['Surefoot held this back: the last change may have been saved, and must be checked first.'],
    'gave-up': ['The model gave up.', 'Its reason is above. Word the task differently, or do this part yourself.'],
    'model-asks': ['The model cannot go on without you.', 'Answer it below.'],
    'model-stuck': [
      'The model was getting nowhere, so Surefoot ended the task.',
      'Word it differently, or choose another model.',
    ],
    'over-limit': [
      'The task was taking too long, so Surefoot ended it.',
      'Tell it to go on, or give it in smaller parts.',
    ],
  },
  {
    skipped: ['由于前一步的结果，这一步没有执行。'],
    'must-look': ['Surefoot 拦下了这一步：上一项改动可能已经保存，必须先核实。'],
    'gave-up': ['模型放弃了。', '原因见上。请换一种说法，或亲自完成这一部分。'],
    'model-asks': ['模型需要你的帮助才能继续。', '请在下方回答它。'],
    'model-stuck': ['模型一直没有进展，Surefoot 结束了任务。', '请换一种说法，或换一个模型。'],
    'over-limit': ['任务耗时太长，Surefoot 结束了它。', '可以让它继续，或把任务拆小一些。'],
  },
);
