import { memo } from 'react';
import Base, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useWords } from './words.ts';
import './markdown.css';

const PLUGINS = [remarkGfm];

/** A page may have talked the model into an image whose address carries what it read, so none is loaded. */
const COMPONENTS: Components = {
  img: function Image({ alt }) {
    const { image } = useWords();
    return <span className="quiet">[{alt ? `${image}: ${alt}` : image}]</span>;
  },
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  h1: 'h2',
};

/** The model's words. Markup in them is shown as text. */
export const Markdown = memo(({ children }: { children: string }) => (
  <div className="markdown">
    <Base remarkPlugins={PLUGINS} components={COMPONENTS}>
      {children}
    </Base>
  </div>
));
