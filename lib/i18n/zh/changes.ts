/** Recorded changes, and the findings and gaps that rest on them. */
export const CHANGES = {
  'Seen by the recorder': '有录制为据',
  'From the logs alone': '仅依据日志',
  Added: '新增',
  Modified: '修改',
  Deleted: '删除',
  Change: '变更',
  Lines: '行数',
  'Scope unknown': '范围未知',
  'Renamed from {path}': '由 {path} 重命名',
  'Files changed': '变更的文件',
  'No file was changed.': '没有文件被改动。',
  'Related changes, not made under this task': '相关变更（不属于此任务）',
  'Written, as only the logs show': '仅见于日志的写入',
  'Commits and branches': '提交与分支',
  'Really changed by running tasks': '进行中的任务实际改动的文件',
  'Really changed by other tasks': '其他任务实际改动的文件',
  'In the scopes of the running {tasks}': '位于进行中的 {tasks} 的写入范围内',
  '{count, plural, one {# file} other {# files}}': '{count} 个文件',
  'Lines added: {added}. Lines removed: {removed}.': '新增 {added} 行，删除 {removed} 行。',
  'The file is too large for its content to be kept.': '文件过大，未保留其内容。',
  'The file is binary, so its content is not kept.': '这是二进制文件，未保留其内容。',
  'The file was there before, and was ignored until then.': '该文件原本就存在，此前一直被忽略。',
  'This is a git repository of its own.': '这是一个独立的 git 仓库。',
  'Too much changed at once for all of the content to be kept.': '一次变更的内容过多，未能全部保留。',
  'The content could not be read, or is no longer stored.': '内容无法读取，或已不在存储中。',
  'Another session was at work, so the content is not shown here.':
    '当时是另一个会话在工作，因此此处不显示内容。',
  'That change has been overtaken by a later one. Reload the page.': '该变更已被后来的变更取代。请刷新页面。',
  'One of {names}': '{names} 中的一位',
  '{names}, or someone outside the Team': '{names}，或团队以外的人',
  'Someone outside the Team, or {names},': '团队以外的人或 {names}',
  'Nobody in the Team': '非团队成员所为',
  'Between calls, while a background job of {names} ran': '发生在调用之间，当时 {names} 的后台作业正在运行',
  'Committed {commit}: {subject}': '提交了 {commit}：{subject}',
  'Went to {commit}, which changed {count, plural, one {# file} other {# files}}: {how}':
    '切换到 {commit}，改动了 {count} 个文件：{how}',
  'A command of {name} changed {path}, outside the scopes of {tasks} at the time':
    '{name} 的一条命令改动了 {path}，超出了 {tasks} 当时的写入范围',
  'A command of {name} changed {path}, inside the scopes of the running {tasks}':
    '{name} 的一条命令改动了 {path}，位于进行中的 {tasks} 的写入范围内',
  '{name} changed {path}, outside the scopes of {tasks} at the time':
    '{name}改动了 {path}，超出了 {tasks} 当时的写入范围',
  '{name} undid what {tasks} had changed in {path}': '{name} 撤销了 {tasks} 对 {path} 的改动',
  '{task} deleted tests in {paths}, and then passed its check':
    '{task} 删除了 {paths} 中的测试，随后通过了检查',
  '{task} switched off tests in {paths}, and then passed its check':
    '{task} 停用了 {paths} 中的测试，随后通过了检查',
  '{name} has changed files in the scopes of {other}': '{name} 改动了 {other} 写入范围内的文件',
  '{count, plural, one {{path} was} other {{path} and {more} more were}} changed under {task}, while {owner} holds {other}.':
    '{task} 改动了 {count, plural, =1 {{path}} other {{path} 及另外 {more} 个文件}}，而 {owner} 正持有 {other}。',
  '{count, plural, one {# call was} other {# calls were}} not recorded, and only the logs speak for those. Shell commands among them can have written unseen.':
    '有 {count} 次调用未被录制，只能依据日志。其中的 shell 命令可能有未被察觉的写入。',
  'Recording was interrupted: {cause}': '录制曾中断：{cause}',
  'a snapshot took longer than a call may be held up.': '快照耗时超过了允许调用等待的时间。',
  'dsh could not find git. Install it, or put it on the PATH that dsh starts with.':
    'dsh 找不到 git。请安装它，或将其加入 dsh 启动时的 PATH。',
  'the workspace has more files or repositories than the recorder takes.':
    '工作区的文件或仓库数量超过了录制器的上限。',
  'the recordings have reached their size limit. Free some room with the prune command.':
    '录制内容已达到大小上限。请用 prune 命令腾出空间。',
  'a command made a worktree and went on, before the recorder had seen it.':
    '一条命令创建工作树后继续执行，而录制器尚未看过该工作树。',
  'the disk was full.': '磁盘已满。',
  'the workspace could not be read, or the recording could not be written.':
    '无法读取工作区，或无法写入录制内容。',
  'The recorder does not see ignored files, files outside the workspace, or work from before the Team formed.':
    '录制器看不到被忽略的文件、工作区以外的文件，以及团队组建之前的工作。',
  '“Completed” is what an agent claimed. The findings rest on the logs and the recorded changes, and do not verify the work.':
    '“已完成”是智能体自己的说法。审计发现依据日志和录制的变更得出，不代表工作已经过验证。',
} as const;
