/** The demo's stories as a real dsh logged them. `npm run record` makes both again. */
export const RECORDING = 'demo/recorded/logs';
/** dsh's own `listTasks` and `listMembers` at the end of the recording, by Team id. */
export const RECORDED_ANSWERS = 'demo/recorded/answers.json';
