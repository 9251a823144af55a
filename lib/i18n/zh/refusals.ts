/** Why an action or a request is refused. */
export const REFUSALS = {
  'The dashboard did not answer, so this may or may not have happened. Check the board once it is back.':
    '仪表盘没有响应，此操作是否已执行尚不确定。请在它恢复后查看看板。',
  'That would make a cycle of tasks that wait for each other.': '这会让任务相互等待，形成循环依赖。',
  'dsh refused: {why}': 'dsh 已拒绝：{why}',
  'A completed task cannot be reassigned. It has to be reopened first.':
    '已完成的任务不能重新分配，须先重新打开。',
  '{task} waits for {blockers}.': '{task} 在等待 {blockers}。',
  '{task} blocks {tasks}. Take it out of their blockers first.':
    '{tasks} 依赖 {task}。请先把它从这些任务的依赖中移除。',
  '{task}, which waits for {rest}': '{task} → {rest}',
  'That would be a cycle: {task} would wait for {chain}.': '这会形成循环依赖：{task} → {chain}。',
  'Only the Lead can change a Team. Open the Lead link that the dashboard printed.':
    '只有 Lead 能修改团队。请打开仪表盘输出的 Lead 链接。',
  'This Team was opened from a copy of its logs, so there is no dsh to act on.':
    '此团队是从日志副本打开的，没有可操作的 dsh。',
  'No running dsh is connected. Start dsh, and run `dsh-team-dashboard connect` once if you have not yet.':
    '没有已连接的 dsh。请启动 dsh；如果还没运行过 `dsh-team-dashboard connect`，请运行一次。',
  'The bridge in dsh is from another version of the dashboard. Run `dsh-team-dashboard connect` to replace it.':
    'dsh 中的桥接插件来自其他版本的仪表盘。请运行 `dsh-team-dashboard connect` 替换它。',
  'dsh is running but has not loaded this Team’s Lead. Open its session in dsh Web.':
    'dsh 正在运行，但未加载此团队的 Lead。请在 dsh Web 中打开它的会话。',
  'Agent Teams is switched off in this dsh. Turn it on under Plugins in dsh Web.':
    '此 dsh 未开启智能体团队。请在 dsh Web 的“插件”中开启。',
  'This dsh has a Team service that the bridge does not know, so it will not act. Update the dashboard.':
    '桥接插件无法识别此 dsh 的团队服务，因此不会执行操作。请更新仪表盘。',
  'dsh did not confirm the action, so it may or may not have happened. Check the board before you try again.':
    'dsh 未确认此操作，是否已执行尚不确定。重试前请先查看看板。',
  'The text holds “[masked]” where the task has a secret, and saving it would replace that secret. Start from the true text, which `task.text` gives, and set `asTyped`.':
    '文本在任务原本是机密的位置写着“[masked]”，保存会覆盖该机密。请从 `task.text` 返回的原文开始修改，并设置 `asTyped`。',
  'The Lead’s log no longer holds this revision, so the text behind its masks cannot be read.':
    'Lead 的日志中已没有此修订，因此无法读取被遮盖的原文。',
  'This link opens one Team and nothing else. Ask the Lead for another link.':
    '此链接只能打开一个团队。请向 Lead 索取其他链接。',
  'The task was reopened, but dsh refused to give it to its last owner, so the note was not sent. Assign it from the board.':
    '任务已重新打开，但 dsh 拒绝把它交给上一任负责人，因此备注未发送。请在看板上分配它。',
  'Diffs are switched off. Start the dashboard without `--no-diffs` to see them.':
    '差异显示已关闭。如需查看，请在启动仪表盘时去掉 `--no-diffs`。',
  'The Team’s logs hold no such write.': '团队的日志中没有这次写入。',
  'That is not another session in this Team’s workspace.': '它不是此团队工作区中的其他会话。',
  'dsh has not loaded that session, and a note would load it unasked. Load it first.':
    'dsh 未加载该会话，发送便条会擅自加载它。请先加载。',
  'This session cannot be loaded from here, because this dsh has no Web profile.':
    '无法从这里加载此会话，因为此 dsh 没有 Web 配置。',
  'This session is archived in dsh, where its agents cannot run and a message would be lost. Unarchive it in dsh Web to act on it.':
    '此会话已在 dsh 中归档，其智能体无法运行，发送的消息会丢失。请先在 dsh Web 中取消归档，再进行操作。',
  'Another dsh process has this session open. Use that one, and connect the bridge to it.':
    '另一个 dsh 进程已打开此会话。请使用那个进程，并为它连接桥接插件。',
  'A write scope is a path inside the workspace, such as src/api. It cannot be absolute, or hold an empty, “.” or “..” part.':
    '写入范围是工作区内的路径，例如 src/api。不能是绝对路径，也不能含有空段、“.”或“..”。',
  'None of the logs that the dashboard reads holds a Team with that id.':
    '仪表盘读取的日志中没有此 ID 的团队。',
  'Team mode is off for this session, so the board is read-only.': '此会话的团队模式已关闭，看板为只读。',
  'The task changed after you looked at it, so nothing was done.':
    '任务在你查看之后已发生变化，因此未执行任何操作。',
  'dsh gives a task an owner only once all of its blockers are completed.':
    '只有依赖全部完成后，dsh 才会为任务分配负责人。',
  'This Team has no such task, or no such blocker.': '此团队没有该任务或该依赖。',
  'The task has been deleted.': '任务已被删除。',
  'dsh does not know that owner as a member who can hold a task. Pick one from the roster.':
    '在 dsh 中，该负责人不是可以持有任务的成员。请从成员列表中选择。',
  'The action was not sent, because it could not be written to the operator journal. {cause}':
    '操作无法写入操作员日志，因此未发送。{cause}',
  '{path} cannot be written ({cause}). Free some space or make it writable, or start the dashboard with another --data-dir.':
    '无法写入 {path}（{cause}）。请释放空间或赋予写权限，或用其他 --data-dir 启动仪表盘。',
  'dsh did not confirm the action, so it may or may not have happened. Check the board before you try again. dsh reported: {cause}':
    'dsh 未确认此操作，是否已执行尚不确定。重试前请先查看看板。dsh 报告：{cause}',
  'The request is over the limit of {size} KiB.': '请求超过了 {size} KiB 的上限。',
  'The host name "{host}" is not allowed. If it is yours, start the dashboard with --allow-host and that name.':
    '不允许使用主机名“{host}”。如果它属于你，请在启动仪表盘时用 --allow-host 指定它。',
  'Requests from other sites are refused.': '不接受来自其他网站的请求。',
  'Open the Lead link or the Reviewer link that the dashboard printed when it started. Scripts send its token as "Authorization: Bearer".':
    '请打开仪表盘启动时输出的 Lead 链接或审查者（Reviewer）链接。脚本请通过“Authorization: Bearer”发送其中的令牌。',
  'The dashboard failed. Its terminal shows the error.': '仪表盘出错了，错误信息见它的终端。',
  'The body must be {type}.': '请求体必须是 {type}。',
  'This dashboard needs an access link': '需要访问链接才能打开此仪表盘',
  'Request refused': '请求被拒绝',
};
