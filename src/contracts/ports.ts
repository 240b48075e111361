import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { SurefootError } from './errors.ts';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export type CdpMethod = keyof Commands;
export type CdpParams<M extends CdpMethod> = Commands[M]['paramsType'];
export type CdpResult<M extends CdpMethod> = Commands[M]['returnType'];
export type CdpEvent = keyof Events;
export type CdpPayload<E extends CdpEvent> = Events[E][0];

/** The seam between Node and the extension: the DevTools session of one tab, or of a cross-site frame in it. */
export interface CdpSession {
  /** Rejects with the code `lost` once the session has ended, and with `failed` when Chrome answers an error. */
  send<M extends CdpMethod>(method: M, ...params: CdpParams<M>): Promise<CdpResult<M>>;
  /** Returns the function that stops listening. */
  on<E extends CdpEvent>(event: E, listener: (payload: CdpPayload<E>) => void): () => void;
  onEnd(listener: () => void): void;
  /** The session that `Target.attachedToTarget` announced on this one. */
  child(sessionId: string): CdpSession;
}

export interface TabHandle {
  id: string;
  session: CdpSession;
  url: string;
  openerId?: string;
  /** Surefoot opened it, perhaps in an earlier session. */
  isOurs?: boolean;
  /** It is not held until it is followed, so it may be on its way to `url`, or have gone on from there. */
  runs?: boolean;
  /** Settles if the browser keeps us out of the tab. A later handle may fare better. */
  refused?: Promise<SurefootError>;
}

export interface Download {
  name: string;
  url: string;
  frameId: string;
  /** Says whether the whole file arrived. */
  finished: Promise<boolean>;
  /** Whether one that broke off had no room on the disk. */
  lackedRoom?(): boolean;
  /**
   * Moves the finished file to the absolute `path`, or else to the session's downloads. In a folder it takes a
   * name that is free.
   */
  keep(path?: string): Promise<{ path: string; bytes: number }>;
}

export interface Extension {
  id: string;
  name: string;
  version: string;
  path: string;
  enabled: boolean;
}

/** Unpacked extensions. */
export interface ExtensionsPort {
  list(): Promise<Extension[]>;
  /** Returns its id. Loading a folder again reloads it. */
  load(path: string): Promise<string>;
  uninstall(id: string): Promise<void>;
  /** Presses its toolbar button on a tab. */
  trigger(id: string, tabId: string): Promise<void>;
}

export interface DocumentScreen {
  mayLoad(frameId: string, url: string): boolean;
}

/** What a tab's own session cannot do. */
export interface BrowserPort {
  /** Whether the browser is the user's own, whose tabs are not ours to take or close. */
  readonly borrowed: boolean;
  /** Whether a person may be looking at it. */
  readonly visible: boolean;
  /** Whether they are shown the element in use. */
  readonly highlights?: boolean;
  readonly connected: boolean;
  readonly extensions: ExtensionsPort;
  /** Every tab, the oldest first. */
  tabs(): Promise<(TabHandle & { title: string })[]>;
  /** The tab that the user is looking at. */
  activeTab(): Promise<TabHandle | undefined>;
  /** A tab in the `background` does not come to the front. */
  newTab(options?: { background: boolean }): Promise<TabHandle>;
  bringToFront(id: string): Promise<void>;
  closeTab(id: string): Promise<void>;
  /** A new tab waits to start. A listener that returns true has taken it, and lets it run when it is ready. */
  onPopup(listener: (popup: TabHandle) => boolean): void;
  /** Here and for popups, the latest listener is asked first, and the first to return true has it. */
  onDownload(listener: (download: Download) => boolean): void;
  /** Asks the screen about each document whose address fits the pattern, in any tab. Without a pattern it stops. */
  screenDocuments(screen: DocumentScreen, pattern: string | undefined): Promise<void>;
  /** In a borrowed browser, downloads are the user's except while they are captured. */
  captureDownloads(capture: boolean): Promise<void>;
  /** Closes the connections that are kept for reuse, and no other. An extension cannot. */
  closeIdleConnections?(): Promise<void>;
  /** The text of each page of a PDF, unless time runs out. The extension carries no reader for it. */
  pagesOfPdf?(file: Uint8Array, isLate: () => boolean): Promise<string[] | undefined>;
  /** A shared worker belongs to no tab, and waits to start. A listener that returns true lets it run itself. */
  onSharedWorker?(listener: (session: CdpSession, url: string) => boolean): void;
}

/** The caller's files. Relative paths are the caller's too. */
export interface FilesPort {
  /** The absolute path of a file that exists and can be read. */
  readable(path: string): Promise<string>;
  /**
   * The absolute form of a path that can be written. A file that `isDerived` is one that Surefoot names and makes anew each
   * time, so replacing it needs no approval.
   */
  writable(path: string, options?: { isDerived: boolean }): Promise<string>;
  /** Differs whenever the file at this path has changed. Nothing, if no file is there. */
  versionOf(path: string): Promise<string | undefined>;
  /** The absolute path of a folder that exists. */
  folder(path: string): Promise<string>;
  /** The absolute path of a folder, all of whose files may be given to a page, and those files. */
  uploadableFolder(path: string): Promise<{ path: string; files: string[] }>;
  /** Refuses a file of more than `maxBytes`. */
  read(path: string, maxBytes: number): Promise<Uint8Array>;
  /** As `read`, for text in UTF-8, UTF-16 or Windows-1252. */
  readText(path: string, maxBytes: number): Promise<string>;
  /**
   * Writes to `path`. If that is a folder or missing, the file takes a free name like `name`. Returns where.
   * Only its owner can read a `secret` file.
   */
  save(content: Uint8Array | string, name: string, path?: string, options?: { secret?: boolean }): Promise<string>;
}

/** Small notes that outlast the process, in the manner of `localStorage`. */
export interface NotesPort {
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
  removeItem(key: string): void;
}

/** One line of the audit log. It holds nothing that was typed, and no query string. */
export interface AuditEntry {
  version: 1;
  time: string;
  tool: string;
  exit: number;
  ms: number;
  steps: { action: string; origin: string; element?: string; risk?: string; approval?: string }[];
}

export interface AuditPort {
  append(entry: AuditEntry): void;
}
