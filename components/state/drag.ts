/** What a dragged card carries is its task's id. */
export const TASK_DRAG_TYPE = 'application/x-dsh-task';
