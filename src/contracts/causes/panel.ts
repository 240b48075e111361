/** What the side panel's chat and the options page refuse, or meet. */
export type PanelCause =
  | 'not-attached'
  | 'attachments-too-large'
  | 'attachment-unreadable'
  /** A tool would change something outside the page, while read-only or dry run is on. */
  | 'restrained'
  | 'not-an-export'
  | 'export-too-new'
  | 'export-too-large'
  | 'export-damaged'
  | 'batch-in-the-way'
  | 'data-in-use'
  | 'setting-unusable'
  | 'secret-name'
  | 'secret-value'
  | 'secret-site'
  | 'server-unusable';
