/** `cvc` is a card's security code, `code` a one-time code, and `token` any credential that a program made. */
export type SecretKind = 'password' | 'card' | 'cvc' | 'code' | 'token';
/** What a person types. */
export type FieldSecret = Exclude<SecretKind, 'token'>;
