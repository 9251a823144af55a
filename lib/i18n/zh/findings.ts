/** The audit’s findings and gaps. */
export const FINDINGS = {
  'an operator': '操作员',
  'someone unknown': '未知的操作者',
  brief: '任务说明',
  'brief and write scopes': '任务说明和写入范围',
  'write scopes': '写入范围',
  'The {what} of {task} changed after its completion, by {who}': '{task} 完成后，其{what}被 {who} 修改',
  'The {what} of {task} changed after the claim, by {who}': '{task} 被认领后，其{what}被 {who} 修改',
  '{blocker} was reopened after {task} had been built on it':
    '{task} 已在 {blocker} 的基础上开展，之后 {blocker} 被重新打开',
  '{task} was completed by {who}, and not by its owner {owner}':
    '{task} 由 {who} 标记完成，而非其负责人 {owner}',
  '{task} was completed while it still waited for {blockers}': '{task} 完成时，其依赖 {blockers} 尚未完成',
  'The last check of {task} did not finish: {command}': '{task} 的最后一次检查未运行完：{command}',
  'The last check of {task} failed with exit code {code}: {command}':
    '{task} 的最后一次检查失败，退出码 {code}：{command}',
  'The work on {task} cannot be checked: the log of {names} is missing or incomplete':
    '无法核查 {task} 的工作：{names} 的日志缺失或不完整',
  '{task} was completed with no write or command observed': '{task} 已完成，但未观察到任何写入或命令',
  'No check ran for {task} after the write to {path}': '{task} 写入 {path} 后没有运行检查',
  'Also outside the scopes of {tasks} at the time': '同时也超出了 {tasks} 当时的写入范围',
  '{name} wrote {path}, outside the scopes of {tasks} at the time':
    '{name} 写入了 {path}，超出 {tasks} 当时的写入范围',
  '{name} wrote {path}, outside the workspace and the scopes of {tasks}':
    '{name} 写入了 {path}，位于工作区之外，也超出 {tasks} 当时的写入范围',
  '{name} wrote {path}, inside the scopes of the running {tasks}':
    '{name} 写入了 {path}，该文件属于进行中的 {tasks} 的写入范围',
  '{name} wrote {path}, inside the scopes of a running task of another Team in this workspace':
    '{name} 写入了 {path}，该文件属于本工作区另一团队进行中任务的写入范围',
  '{name} wrote {path} after {tasks} had been completed': '{name} 在 {tasks} 完成后写入了 {path}',
  '{name} wrote {path} while holding no task': '{name} 在未持有任务时写入了 {path}',
  '{path} was written for tasks that were running at once, in this order: {order}':
    '同时进行的多个任务写入了 {path}，顺序为 {order}',
  '{path} was written for one task after another: {order}': '多个任务先后写入了 {path}：{order}',
  'What this audit cannot see': '本次审计的盲区',
  'The work of {names} is not shown, or not in full, because a log is missing or incomplete.':
    '日志缺失或不完整，因此 {names} 的工作未显示或显示不全。',
  '{count, plural, one {# revision has} other {# revisions have}} no known actor. Another plugin or dashboard can change a task and leave no record here, and so can an agent whose log is missing.':
    '有 {count} 个修订的操作者未知。其他插件、其他仪表盘或日志缺失的智能体都可能修改任务，而不在此留下记录。',
  '{name} began to write {path}, and the log has no result. The write may have happened.':
    '{name} 开始写入 {path}，但日志中没有结果，该写入可能已经发生。',
  'The writes shown are a lower bound. Shell commands ({count} here), MCP tools and other sessions in the workspace can write unseen.':
    '所列写入只是下限。Shell 命令（此处有 {count} 条）、MCP 工具和工作区中的其他会话都可能写入文件而不留记录。',
  'A command of {name} seems to change {path}, outside the scopes of {tasks} at the time':
    '{name} 的命令似乎改动了 {path}，超出了 {tasks} 当时的写入范围',
  'A command of {name} seems to change {path}, inside the scopes of the running {tasks}':
    '{name} 的命令似乎改动了 {path}，位于进行中的 {tasks} 的写入范围内',
  'Another session in this workspace': '此工作区中的另一个会话',
  '{name} ran {command} and never restored it. No log shows a commit of what {writers} had written: {paths}':
    '{name} 运行了 {command}，之后没有恢复。日志中没有 {writers} 所写内容的提交记录：{paths}',
  '{name} ran {command}, which discards changes. No log shows a commit of what {writers} had written: {paths}':
    '{name} 运行了会丢弃改动的 {command}。日志中没有 {writers} 所写内容的提交记录：{paths}',
  'One of these checks of {task} failed, and only some of them have passed since: {command}':
    '{task} 的这些检查中有一项失败，之后只有其中一部分通过：{command}',
  'A check of {task} failed, and is not known to have passed since: {command}':
    '{task} 的一项检查失败，之后没有确知通过的记录：{command}',
  'The last check of {task} failed, as its output shows: {command}':
    '{task} 的最后一次检查失败（据其输出）：{command}',
  'No check ran for {task} after a command edited files that it does not name':
    '{task} 的命令改动了未指明的文件，之后没有运行检查',
  'A check of {task} has no logged result: {command}': '{task} 的一项检查在日志中没有结果：{command}',
  'It is not known whether a check of {task} passed. The exit code is not its own, and its output does not settle it: {command}':
    '无法确定 {task} 的一项检查是否通过。退出码不是它自己的，输出也不足以判断：{command}',
  'Commands of {task} may have written files that are not listed: {programs}':
    '{task} 的命令可能写入了未列出的文件：{programs}',
  '{name} called {tool} with arguments that could not be read. It may have changed files.':
    '{name} 调用了 {tool}，但其参数无法读取。它可能改动了文件。',
  'A command of {name} could not be read in full, and may have done more than is shown: {command}':
    '{name} 的一条命令无法完整读取，其实际作用可能多于所显示的：{command}',
  'The log has no result for a command of {name}, which may have run: {command}':
    '{name} 的一条命令在日志中没有结果，它可能已经运行：{command}',
  'More calls could not be read ({count}). The findings list them.':
    '另有 {count} 次调用无法读取，详见审计发现。',
  'The Lead’s log ends before changes to tasks that a member’s log confirms, so it was cut short. The board is out of date.':
    'Lead 的日志缺少成员日志已确认的任务变更，说明它被截断了。任务板已过时。',
  'Changed files outside its scopes': '改动超出写入范围',
  'A write crossed into another’s scopes': '有写入进入了他人的范围',
  'Shares a file with another task': '与其他任务改了同一文件',
  'Changed after it was completed': '完成后又有改动',
  'A write with no task held': '未持有任务时写入',
  'No work was seen': '未见任何工作',
  'Some of its work cannot be seen': '部分工作不可见',
  'No check after the last change': '最后一次改动后没有检查',
  'A check failed': '检查未通过',
  'A check’s result is unknown': '检查结果不明',
  'May have changed more files': '可能还改动了其他文件',
  'Work was thrown away': '有工作被丢弃',
  'A change was undone': '有改动被撤销',
  'Tests were deleted or skipped': '有测试被删除或跳过',
  'A call could not be read': '有调用无法读取',
  'Its brief was changed': '任务说明被改动',
  'Completed by someone else': '由他人标为完成',
  'Completed while blocked': '在被阻塞时完成',
  'A blocker was reopened': '前置任务被重新打开',
  'The audit has found an error in {task}': '审计在 {task} 中发现错误',
  'The audit has found an error outside any task': '审计在任务之外发现错误',
  'Not all of the evidence could be read, so this audit is incomplete.':
    '部分证据无法读取，因此本审计不完整。',
};
