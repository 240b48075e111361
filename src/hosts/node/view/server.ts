// The live view: a page on loopback, and a socket for whoever has its token.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { Deadline } from '../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { FromViewer, ToViewer, ViewPort, ViewState } from '../../../contracts/view.ts';
import type { Session } from '../../../driver/session.ts';
import { isSameToken } from '../../../system/tokens.ts';
import { showUrl } from '../../../values/urls.ts';
import type { Control } from './control.ts';
import { HEADERS, PAGE } from './page.ts';
import { Screen } from './screen.ts';

/** How often a viewer's page is brought up to date with the current tab, its address and the verdicts. */
const REFRESH_MS = 150;
const MAX_MESSAGE_BYTES = 1024 * 1024;
/** The port may be any, since it may be forwarded. Another name is a site that has pointed its own at this machine. */
const LOOPBACK = /^(127\.0\.0\.1|localhost):\d+$/;

const send = (viewer: WebSocket, message: ToViewer) =>
  new Promise<unknown>((resolve) => viewer.send(JSON.stringify(message), resolve));

export class LiveView implements ViewPort {
  readonly #token = randomUUID();
  readonly #control: Control;
  readonly #session: () => Session | undefined;
  readonly #server = createServer();
  /** Each with the state that it was last sent. */
  readonly #viewers = new Map<WebSocket, string>();
  readonly #timer = setInterval(() => this.#refresh(), REFRESH_MS).unref();
  #screen: Screen | undefined;

  constructor(control: Control, session: () => Session | undefined) {
    this.#control = control;
    this.#session = session;
    // The page itself holds nothing of the session's.
    this.#server.on('request', ({ url, headers: { host = '' } }, response) =>
      url === '/' && LOOPBACK.test(host) ? response.writeHead(200, HEADERS).end(PAGE) : response.writeHead(404).end(),
    );
    const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
    this.#server.on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      if (this.#admits(request)) sockets.handleUpgrade(request, socket, head, (viewer) => this.#welcome(viewer));
      else socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
  }

  async listen(port: number): Promise<this> {
    await once(this.#server.listen(port, '127.0.0.1').unref(), 'listening').catch((error) => {
      this.close();
      throw new SurefootError('failed', `the view cannot listen: ${messageOf(error)}`, { next: 'Give another port.' });
    });
    return this;
  }

  /** A browser sends no fragment to a server, nor as a referrer. */
  get address(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/#${this.#token}`;
  }

  nextHandBack(deadline: Deadline): Promise<boolean> {
    return this.#control.nextHandBack(deadline);
  }

  close(): void {
    clearInterval(this.#timer);
    for (const viewer of this.#viewers.keys()) viewer.terminate();
    this.#server.close().closeAllConnections();
  }

  #admits({ headers: { host = '', origin, 'sec-websocket-protocol': token = '' } }: IncomingMessage): boolean {
    return LOOPBACK.test(host) && origin === `http://${host}` && isSameToken(token, this.#token);
  }

  #welcome(viewer: WebSocket): void {
    this.#viewers.set(viewer, '');
    viewer
      .on('message', (data) => unawaited(this.#take(viewer, data.toString())))
      .on('error', () => viewer.terminate())
      .on('close', () => {
        this.#viewers.delete(viewer);
        this.#control.handBack(viewer);
      });
    if (this.#screen?.latest) unawaited(send(viewer, { kind: 'frame', jpeg: this.#screen.latest }));
    this.#refresh();
  }

  async #take(viewer: WebSocket, text: string): Promise<unknown> {
    const message: FromViewer = JSON.parse(text);
    const control = this.#control;
    if (message.kind === 'hand-back') return control.handBack(viewer);
    if (message.kind !== 'take-over') return control.holder === viewer && this.#screen?.send(message);
    control.holder = viewer;
    // What the person sends is not the last action's doing.
    const tab = this.#screen?.tab;
    return tab && this.#session()?.gate.admitScript(tab, new Deadline(0));
  }

  #refresh(): void {
    const tab = this.#viewers.size > 0 ? this.#session()?.currentTab : undefined;
    if (tab !== this.#screen?.tab) {
      this.#screen?.stop();
      const show = (jpeg: string) =>
        Promise.all([...this.#viewers.keys()].map((each) => send(each, { kind: 'frame', jpeg })));
      this.#screen = tab && new Screen(tab, show);
    }
    const { holder, verdicts } = this.#control;
    for (const [viewer, last] of this.#viewers) {
      const control = !holder ? 'agent' : holder === viewer ? 'you' : 'other';
      const state: ViewState = { url: showUrl(tab?.navigation.url ?? ''), control, dialog: tab?.dialog, verdicts };
      this.#viewers.set(viewer, JSON.stringify(state));
      if (this.#viewers.get(viewer) !== last) unawaited(send(viewer, { kind: 'state', state }));
    }
  }
}
