import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { useCell } from '../use-cell.ts';
import { useWords } from './words.ts';
import { wanted } from './work.ts';

export function PermissionRequest() {
  const words = useWords();
  const request = useCell(wanted);
  if (!request) return null;
  const { permission, answer } = request;
  const refuse = () => answer(false);
  return (
    <Dialog title={words.permissions[permission]} onClose={refuse}>
      <p>{words.permissionHint}</p>
      <div className="row dialog-buttons">
        <Button onPress={refuse}>{words.notNow}</Button>
        <Button
          look="primary"
          onPress={() => chrome.permissions.request({ permissions: [permission] }).then(answer, refuse)}
        >
          {words.allow}
        </Button>
      </div>
    </Dialog>
  );
}
