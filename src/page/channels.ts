// Has each message on a socket pass the seal, while there is one. Libraries keep their own reference to `send`, so this
// must be in place before the page's scripts, although the seal may come much later.
export type Channel = WebSocket | RTCDataChannel;
export type Data = string | BufferSource | Blob;

export interface Sealing {
  withholds(channel: Channel, data: Data): boolean;
}

export const SEAL_KEY = Symbol.for('surefoot.seal');

export function guardChannels(): void {
  const { apply, get } = Reflect;
  for (const { prototype } of 'RTCDataChannel' in globalThis ? [WebSocket, RTCDataChannel] : [WebSocket]) {
    prototype.send = new Proxy(prototype.send, {
      apply(send, channel: Channel, args: [Data]) {
        const seal: Sealing | undefined = get(globalThis, SEAL_KEY);
        if (!seal?.withholds(channel, args[0])) apply(send, channel, args);
      },
    });
  }
}
