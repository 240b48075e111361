/** The text of each page. It gives up between two pages once `isLate`. */
export async function pagesOfPdf(file: Uint8Array, isLate: () => boolean): Promise<string[] | undefined> {
  const { getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(file, { verbosity: 0 });
  try {
    const pages: string[] = [];
    while (pages.length < pdf.numPages) {
      if (isLate()) return undefined;
      const { items } = await (await pdf.getPage(pages.length + 1)).getTextContent();
      pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''));
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
