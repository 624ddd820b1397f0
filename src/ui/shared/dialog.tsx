import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type JSX, type ReactNode, useState } from 'react';
import { focusedPath, returnFocus } from './focus';

interface DialogProps {
  title: string;
  narrow?: boolean;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, narrow, wide, onClose, children }: DialogProps): JSX.Element {
  const [opener] = useState(focusedPath);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content
            className={`panel dialog${narrow ? ' narrow' : wide ? ' wide' : ''}`}
            aria-describedby={undefined}
            // Radix gives it back only to a trigger of its own.
            onCloseAutoFocus={() => returnFocus(opener)}
            // In an editor, Escape closes its suggestions. Tab leaves it.
            onEscapeKeyDown={(event) =>
              (event.target as Element).closest('.monaco-editor') && event.preventDefault()
            }
          >
            <div className="panel-head">
              <Radix.Title>{title}</Radix.Title>
              <Radix.Close className="icon-button push" aria-label="Close">
                <X size={16} />
              </Radix.Close>
            </div>
            <div className="panel-body stack">{children}</div>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Confirm({
  action,
  onConfirm,
  other,
  children,
  ...dialog
}: DialogProps & {
  action: string;
  onConfirm(): void /** A button for a third way. */;
  other?: ReactNode;
}): JSX.Element {
  const confirm = (): void => {
    dialog.onClose();
    onConfirm();
  };
  return (
    <Dialog narrow {...dialog}>
      <p className="prose">{children}</p>
      <div className="row">
        <button type="button" className="button push" onClick={dialog.onClose}>
          Cancel
        </button>
        {other}
        <button type="button" className="button primary" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}

/** Ends a dialog whose changes apply as they are made. */
export function DoneRow({ onDone }: { onDone(): void }): JSX.Element {
  return (
    <div className="row">
      <button type="button" className="button primary push" onClick={onDone}>
        Done
      </button>
    </div>
  );
}
