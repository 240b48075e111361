// Whether a site's message is good news or bad, by its words. Markup and colour say more, where there are any.
import type { Message } from '../contracts/display.ts';
import { SPACED } from '../contracts/words.ts';

const inWords = (spaced: string[], unspaced: string[]) =>
  new RegExp(`(?<![${SPACED}])(${spaced.join('|')})(?![${SPACED}])|${unspaced.join('|')}`, 'i');

const COMPLAINT = inWords(
  [
    '(?<!no |0 |without )errors?|invalid|fail(ed|ure)|unable|denied|forbidden|rejected|refused|expired|unsuccessful|incorrect',
    "(can|could|(?<!may or )may|must|was|were|is|has|have|did|does)( ?not|n?['’]t)|not (be |been )?(allowed|permitted|valid|saved|stored|found)",
    'is required|must (be|have|contain|match)|already (exists?|taken|in use|been taken|registered)|is taken|too (long|short|many|large)',
    'please (correct|fix|try again)|went wrong|wrong (password|user\\S*|e-?mail|code)|nothing was',
    'fehler|falsches passwort|ungültig|fehlgeschlagen|erforderlich|existiert bereits|bereits vergeben|(kann|konnte|darf)( \\S+){0,3} nicht',
    'erreur|invalide|échec|échoué|impossible|obligatoire|existe déjà|ne peut pas',
    'inválid[oa]|no (se )?(pudo|puede|es válid[oa])|obligatori[oa]|ya existe|erro|falhou|não (foi possível|pode)|já existe',
    'errore|non valid[oa]|impossibile|obbligatori[oa]|fout|ongeldig|mislukt|błąd|nieprawidłow\\S+|hata|geçersiz',
    'ошибка|не удалось|недопустим\\S+|уже существует',
  ],
  ['错误|錯誤|失败|失敗|无效|無效|不能|无法|無法|已存在|必填|エラー|できません|오류|실패'],
);

const SUCCESS = inWords(
  [
    "(?<!(not|n['’]t|nothing was|no changes were)( be| been)? )(saved|added|created|updated|changed|stored|sent|submitted|deleted|removed|received)",
    'success(ful(ly)?)?|thanks?|erfolgreich|danke|succès|merci|éxito|gracias|sucesso|obrigad[oa]|successo|grazie|успешно|спасибо',
  ],
  ['成功|已保存|已儲存|しました|완료'],
);

/** A text that has words of both kinds, such as "Saved, but no mail could be sent", refuses nothing. */
export function toneOfWords(text: string): Message['tone'] {
  const [complains, succeeds] = [COMPLAINT.test(text), SUCCESS.test(text)];
  return complains === succeeds ? 'neutral' : complains ? 'complaint' : 'success';
}

export function isRed(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.startsWith('rgb')
    ? (colour.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return alpha > 0 && red > 110 && green < red * 0.45 && blue < red * 0.5 && green - blue < 45;
}
