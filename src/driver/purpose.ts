// What a control is for, by its role and name. It tips the scales where a request could be a write or not.
import type { ElementFacts } from '../contracts/engine.ts';
import type { Line } from '../contracts/lines.ts';
import type { Purpose } from './network/writes.ts';

/** The name of a search field, or of the button that sends a search form. */
const SEARCHES =
  /^((search|find|look ?up|filter|apply filters?|preview)( (?!and\b).*)?|suchen?|rechercher|buscar|(搜索|查询|筛选|预览).*)\W*$/i;
const SAVES =
  /^\W*(save|add|create|update|rename|submit|send|post|publish|delete|remove|pay|confirm|speichern|senden|löschen|enregistrer|envoyer|supprimer|guardar|enviar|eliminar|salvar|salva|opslaan)\b|保存|提交|添加|创建|删除|发送/i;

export function purposeOf(
  control: Pick<Line, 'role' | 'name'> | undefined,
  element: ElementFacts | undefined,
  edits: boolean,
): Purpose {
  const { role = '', name = '' } = control ?? {};
  if (role === 'searchbox' || (/^(textbox|combobox|button)$/.test(role) && SEARCHES.test(name))) return 'search';
  if ((edits || element?.submits) && SEARCHES.test(element?.form?.purpose ?? '')) return 'search';
  if (edits) return 'edit';
  return SAVES.test(element?.name ?? '') && element?.role !== 'textbox' ? 'save' : 'press';
}
