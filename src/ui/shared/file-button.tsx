import { type JSX, type ReactNode, useRef } from 'react';

interface FileButtonProps {
  className?: string;
  accept?: string;
  multiple?: boolean;
  /** Names the hidden input. */
  label?: string;
  onFiles(files: File[]): void;
  children: ReactNode;
}

export function FileButton({
  className = 'button',
  accept,
  multiple,
  label,
  onFiles,
  children,
}: FileButtonProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        aria-label={label}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // So that the same file can be chosen again.
          target.value = '';
        }}
      />
    </>
  );
}
