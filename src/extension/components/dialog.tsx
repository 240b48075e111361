import type { ReactNode } from 'react';
import { Dialog as Base, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { useAction } from '../use-action.ts';
import { Button } from './button.tsx';
import { Failure } from './notice.tsx';
import { useCommonWords } from './words.ts';
import './dialog.css';

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, hidesTitle, children }: Props & { hidesTitle?: boolean }) {
  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className="backdrop">
      <Modal className="modal">
        <Base className="stack" aria-label={hidesTitle ? title : undefined}>
          {!hidesTitle && <Heading slot="title">{title}</Heading>}
          {children}
        </Base>
      </Modal>
    </ModalOverlay>
  );
}

/** Asks before something that cannot be undone. `confirmLabel` is the text of its button. */
export function Confirm({
  confirmLabel,
  onConfirm,
  children,
  ...props
}: Props & { confirmLabel: string; onConfirm(): Promise<unknown> }) {
  const { cancel } = useCommonWords();
  const { run, isPending, error } = useAction(() => onConfirm().then(props.onClose));
  return (
    <Dialog {...props}>
      <p>{children}</p>
      <Failure error={error} />
      <div className="row dialog-buttons">
        <Button onPress={props.onClose}>{cancel}</Button>
        <Button look="danger" isPending={isPending} onPress={() => run()}>
          {confirmLabel}
        </Button>
      </div>
    </Dialog>
  );
}
