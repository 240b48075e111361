import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as Base, type ButtonProps, Tooltip, TooltipTrigger } from 'react-aria-components';
import './button.css';

interface Props extends Omit<ButtonProps, 'className' | 'children'> {
  look?: 'primary' | 'usual' | 'ghost' | 'danger';
}

export function Button({
  look = 'usual',
  icon: Icon,
  children,
  ...props
}: Props & { icon?: LucideIcon; children: ReactNode }) {
  return (
    <Base {...props} className={`button ${look}`}>
      {props.isPending ? <Spinner /> : Icon && <Icon />}
      {children}
    </Base>
  );
}

export function IconButton({
  look = 'ghost',
  icon: Icon,
  label,
  ...props
}: Props & { icon: LucideIcon; label: string }) {
  return (
    <TooltipTrigger delay={500}>
      <Base {...props} aria-label={label} className={`button icon-only ${look}`}>
        <Icon />
      </Base>
      <Tooltip className="tooltip" offset={4}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function Spinner() {
  return <LoaderCircle className="spinner" />;
}
