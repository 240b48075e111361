import { tellWorker } from '../../hosts/chrome/bridge/board.ts';
import { ApprovalCard } from '../chat/approval.tsx';
import { useCell } from '../use-cell.ts';
import { board, Guests } from './guests.tsx';
import { useWords } from './words.ts';
import '../chat/transcript.css';

/** The window in which a connected program's question is put to the user. */
export function GuestApprovals() {
  const words = useWords();
  const [first] = useCell(board).questions;
  return (
    <main className="guest-approvals stack">
      <h1>{first ? words.asks(first.title) : words.nothingAsked}</h1>
      {first && (
        <ApprovalCard
          key={first.ticket}
          {...first}
          answer={(given) =>
            tellWorker({ kind: 'answer', ticket: first.ticket, answer: given === 'no' ? 'no' : 'once' })
          }
        />
      )}
      <Guests />
    </main>
  );
}
