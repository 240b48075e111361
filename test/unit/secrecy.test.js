import { expect, test } from 'vitest';
import { maskAddress } from '../../src/secrecy/addresses.ts';
import { kindOfLabel, kindOfName } from '../../src/secrecy/names.ts';
import { cardNumbersIn } from '../../src/secrecy/shapes.ts';

const cases = (byKind) =>
  Object.entries(byKind).flatMap(([kind, texts]) => texts.map((text) => [text, kind === 'none' ? undefined : kind]));

test.each(
  cases({
    password: ['user[password_confirmation]', 'newpassword2', 'passwort', 'mot_de_passe', 'contrasena', 'PIN', '密码'],
    card: ['card_number', 'ccNum', 'kreditkartennummer'],
    cvc: ['cvv2', 'card[cvc]'],
    code: ['otp', 'otp_3', 'verificationCode'],
    token: ['csrfmiddlewaretoken', '_csrf', 'authenticity_token', '_wpnonce', '__VIEWSTATE', 'PHPSESSID', 'sid'],
    none: ['author', 'keyword', 'postcode', 'pincode', 'spin', 'passenger', 'token_type', 'password_hint', 'pageToken'],
  }),
)('the name %s is of the kind %s', (name, kind) => {
  expect(kindOfName(name)).toBe(kind);
});

test.each(
  cases({
    password: [
      'Password (required)',
      'Mot de passe actuel',
      'Введите пароль',
      '新しいパスワードを入力',
      'Hasło',
      'Şifre',
    ],
    card: ['Card number', 'Número de tarjeta', '카드번호'],
    cvc: ['CVC', 'Card security code', 'Cryptogramme visuel'],
    code: ['Enter the 6-digit code sent to your email', 'One-time password', 'Bestätigungscode', '请输入验证码'],
    none: ['Password hint', 'Minimum password length', 'Library card number', 'PIN code', 'Shipping', 'Promo code'],
  }),
)('the label %s is of the kind %s', (label, kind) => {
  expect(kindOfLabel(label)).toBe(kind);
});

test.each([
  ['/find?pin=739184&cvv=931&sid=f3a91c&n=4111111111111111', '/find?pin=…&cvv=…&sid=…&n=…'],
  ['/find?author=Ada&keyword=engine&postcode=NW16XE&design=7&ticket=1042', undefined],
  ['https://a.test/#/back?id_token=abc&state=1', 'https://a.test/#/back?id_token=…&state=1'],
  ['https://a.test/cart;jsessionid=A1B2', 'https://a.test/cart;jsessionid=…'],
  ['https://a.test/reset/MQ/c9x2k1-5f0e3b7a9d14c6e2/', 'https://a.test/reset/MQ/…/'],
  ['https://a.test/#/invite/Zq7xKw2mVv9rTb4n', 'https://a.test/#/invite/…'],
  ['https://a.test/commit/5f0e3b7a9d14c6e25f0e3b7a', undefined],
  ['https://a.test/verify/how-to-verify-your-account-2031', undefined],
])('the address %s', (address, shown = address) => {
  expect(maskAddress(address)).toBe(shown);
});

test('a card number is told from other long numbers', () => {
  const cards = ['4242 4242 4242 4242', '5555555555554444', '3782-822463-10005'];
  const others = ['4242424242424241', '490154203237518', '4006381333932', '1234567812345670', 'A4242424242424242'];
  expect(cardNumbersIn([...others, ...cards].join(', '))).toEqual(cards);
});
