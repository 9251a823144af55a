import { anyOf } from './patterns';

/** These write no file. A subagent's own calls are seen one by one. */
const QUIET = anyOf([
  /^(?:read|read_image|glob|grep|lsp|skill|present|todo_write|working_directory|load_workspace_dependencies)$/,
  /^(?:web|job|schedule|team_task|cordis_inspect)_|^(?:create|get|update)_goal$|^terminal_(?:read|list)$/,
  /^(?:ask_user_question|exit_plan_mode|send_message|spawn_teammate|subagent|subagent_fork|workflow)$/,
  /^(?:wait|interrupt)_agent$|^list_(?:agents|subagent_models)$/,
]);

/** Any tool that is not known may. */
export function mayWriteFiles(tool: string): boolean {
  return !QUIET.test(tool);
}
