// What forms call the things that are secret. The lists are model-made. Phrases are parted by commas, and are compared
// without case or accents.

export interface SecretWords {
  password: string;
  /** A card's number. */
  card: string;
  /** A card's security code. */
  cvc: string;
  /** A one-time code. */
  code: string;
  /** May follow one of those in a name, which then still holds the secret: `password_again`. */
  again: string;
  /** Beside one of those, says that the field holds something else: "Password hint", "Library card number". */
  about: string;
}

export const SECRET_WORDS: Record<string, SecretWords> = {
  en: {
    password: 'password, passwd, passphrase, pass phrase, passcode, pwd, pin, pin number',
    card: 'card number, card no, card num, cc number, cc num, credit card, debit card',
    cvc: `cvv, cvc, csc, cvn, cvv code, cvc code, card code, card security code, card verification code,
      card verification value`,
    code: `otp, totp, 2fa, mfa, one time code, one time password, one time passcode, verification code, security code,
      authentication code, authenticator code, auth code, recovery code, backup code, sms code, login code, sign in code,
      digit code, two factor code, two step code, 2fa code, mfa code, otp code, totp code, password reset code`,
    again: 'confirm, confirmation, again, repeat, retype, new, old, current, hash',
    about: `hint, length, policy, strength, rule, rules, age, history, expiry, expiration, expires, question, reset, forgot,
      forgotten, search, name, name on, holder, type, method, issuer, limit, fee, library, loyalty, member, membership,
      id, identity, code, map, location, title, label, count`,
  },
  de: {
    password: 'passwort, kennwort, geheimzahl',
    card: 'kartennummer, kreditkartennummer',
    cvc: 'prüfnummer, kartenprüfnummer, kartenprüfziffer',
    code: 'bestätigungscode, sicherheitscode, einmalcode, einmalpasswort, verifizierungscode',
    again: 'wiederholen, wiederholung, bestätigen, bestätigung, neu, alt',
    about: 'hinweis, länge, vergessen',
  },
  fr: {
    password: 'mot de passe, mdp, code secret, code confidentiel',
    card: 'numéro de carte, numéro de la carte',
    cvc: 'cryptogramme',
    code: 'code de vérification, code de sécurité, code à usage unique',
    again: 'actuel, nouveau',
    about: 'indice, oublié, fidélité',
  },
  es: {
    password: 'contraseña, clave de acceso',
    card: 'número de tarjeta, número de la tarjeta',
    cvc: '',
    code: 'código de verificación, código de seguridad, código de un solo uso',
    again: 'actual, nueva',
    about: 'pista, olvidaste',
  },
  pt: {
    password: 'senha, palavra passe',
    card: 'número do cartão',
    cvc: '',
    code: 'código de verificação, código de segurança',
    again: 'atual, nova',
    about: 'dica, esqueceu',
  },
  it: {
    password: "parola d'ordine",
    card: 'numero della carta, numero di carta, numero carta',
    cvc: '',
    code: 'codice di verifica, codice di sicurezza',
    again: 'conferma',
    about: 'dimenticata',
  },
  nl: {
    password: 'wachtwoord',
    card: 'kaartnummer, creditcardnummer',
    cvc: '',
    code: 'verificatiecode, beveiligingscode',
    again: 'herhalen',
    about: 'vergeten',
  },
  sv: { password: 'lösenord', card: 'kortnummer', cvc: '', code: 'engångskod, verifieringskod', again: '', about: '' },
  pl: { password: 'hasło', card: 'numer karty', cvc: '', code: 'kod weryfikacyjny, kod sms', again: '', about: '' },
  tr: { password: 'şifre, parola', card: 'kart numarası', cvc: '', code: 'doğrulama kodu', again: 'tekrar', about: '' },
  ru: {
    password: 'пароль, пин код',
    card: 'номер карты',
    cvc: '',
    code: 'код подтверждения, одноразовый код, код из смс, код из sms',
    again: '',
    about: 'забыли',
  },
  id: { password: 'kata sandi', card: 'nomor kartu', cvc: '', code: 'kode verifikasi', again: 'baru', about: 'lupa' },
  vi: { password: 'mật khẩu', card: 'số thẻ', cvc: '', code: 'mã xác minh, mã xác thực', again: 'mới', about: 'quên' },
  ar: { password: 'كلمة المرور, كلمة السر', card: 'رقم البطاقة', cvc: '', code: 'رمز التحقق', again: '', about: '' },
  hi: { password: 'पासवर्ड', card: 'कार्ड नंबर, कार्ड संख्या', cvc: '', code: 'ओटीपी, सत्यापन कोड', again: '', about: '' },
  zh: {
    password: '密码, 密碼, 口令',
    card: '银行卡号, 信用卡号, 信用卡號',
    cvc: '安全码, 安全碼',
    code: '验证码, 驗證碼, 动态密码',
    again: '确认',
    about: '提示, 长度, 忘记',
  },
  ja: {
    password: 'パスワード, 暗証番号',
    card: 'カード番号',
    cvc: 'セキュリティコード',
    code: '認証コード, 確認コード, ワンタイムパスワード',
    again: '確認',
    about: 'のヒント',
  },
  ko: {
    password: '비밀번호, 암호',
    card: '카드 번호',
    cvc: '',
    code: '인증 번호, 인증 코드',
    again: '확인',
    about: '힌트, 찾기',
  },
};
