import { start } from '../../start.tsx';

void start(async () => (await import('../../bridge/approvals.tsx')).GuestApprovals);
