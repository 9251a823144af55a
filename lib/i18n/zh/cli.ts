/** `connect`, `disconnect`, `doctor` and a ZIP that `import` refuses. Only the CLI loads this, so no page downloads it. */
export const CLI = {
  'The bridge records the content of files that change while a Team works, but none of ignored or private files.':
    '桥接插件会录制团队工作期间发生变化的文件内容，但不包括被忽略的文件和私密文件。',
  'It keeps up to {size} MB in {folder}, which only you can read. To turn that off, run connect --no-record.':
    '录制内容保存在 {folder}，最多 {size} MB，只有你能读取。如需关闭，请运行 connect --no-record。',
  'Recording is off in every profile of this home, so audits rest on the logs alone. Run connect to turn it on.':
    '此主目录下所有 profile 的录制均已关闭，审计将只依据日志。如需开启，请运行 connect。',
  'Made the dsh home {home}. If dsh uses another, set DSH_HOME and connect again.':
    '已创建 dsh 主目录 {home}。如果 dsh 使用的是其他目录，请设置 DSH_HOME 后重新运行 connect。',
  'Updated the bridge in {patchFile}.': '已更新 {patchFile} 中的桥接插件。',
  'Added the bridge to {patchFile}.': '已将桥接插件添加到 {patchFile}。',
  'A running dsh loads it within a few seconds, and so does every later start.':
    '正在运行的 dsh 会在几秒内加载它，以后每次启动也会加载。',
  'The bridge is already in {patchFile}, and up to date.': '桥接插件已在 {patchFile} 中，且是最新的。',
  'The profile "{name}" also has the bridge as a dsh plugin. Only one of the two runs.':
    'profile“{name}”还以 dsh 插件的形式装有桥接插件。两者只会运行一个。',
  'The profile "{name}" already has the bridge as a dsh plugin, so nothing was added. dsh loads it when it starts.':
    'profile“{name}”已经以 dsh 插件的形式装有桥接插件，因此未添加任何内容。dsh 启动时会加载它。',
  'That plugin is from another version of the dashboard. Add this version with `dsh plugin`, or run `{remove}` and connect again.':
    '该插件来自另一个版本的仪表盘。请用 `dsh plugin` 添加当前版本，或运行 `{remove}` 后重新运行 connect。',
  'In dsh Web, a Team’s header has a Team board button. To leave that out, run connect --no-panel.':
    '在 dsh Web 中，团队会话的顶部有“团队看板”按钮。如不需要，请运行 connect --no-panel。',
  'The board is not shown inside dsh Web. Run connect to show it.':
    'dsh Web 中不会显示看板。如需显示，请运行 connect。',
  'Removed the bridge from {patchFile}.': '已从 {patchFile} 移除桥接插件。',
  'The bridge is not in {patchFile}. Nothing to do.': '{patchFile} 中没有桥接插件，无需操作。',
  'The profile "{name}" still has the bridge as a dsh plugin. To remove that, run `{remove}` and restart dsh.':
    'profile“{name}”仍以 dsh 插件的形式装有桥接插件。如需移除，请运行 `{remove}` 并重启 dsh。',
  Home: '主目录',
  Data: '数据',
  Logs: '日志',
  Bridge: '桥接',
  dsh: 'dsh',
  Record: '录制',
  Port: '端口',
  ok: '正常',
  skip: '跳过',
  warn: '警告',
  FAIL: '失败',
  'This needs a dsh home.': '此项需要 dsh 主目录。',
  '{count, plural, one {# check} other {# checks}} failed.': '{count} 项检查未通过。',
  'No check failed.': '没有未通过的检查。',
  'Mend that file by hand. dsh needs it too.': '请手动修复该文件。dsh 也需要它。',
  'Fix:': '解决办法：',
  'Only a connected dsh can say whether Agent Teams is on.':
    '只有已连接的 dsh 才能告知智能体团队是否已开启。',
  'The profile "{profile}" has no bridge.': 'profile“{profile}”中没有桥接插件。',
  'Run {connect}.': '请运行 {connect}。',
  'Add this version with `dsh plugin`, or run `{remove}` and then {connect}.':
    '请用 `dsh plugin` 添加当前版本，或先运行 `{remove}`，再运行 {connect}。',
  'The profile "{profile}" names {file}, which is missing.': 'profile“{profile}”引用的 {file} 不存在。',
  'Version {version} is in the profile "{profile}", from {by}.':
    'profile“{profile}”中装有 {version} 版，由 {by} 安装。',
  'The bridge from {by} is not the one of this dashboard, version {version}.':
    '由 {by} 安装的桥接插件与本仪表盘（{version} 版）不配套。',
  'The bridge is installed twice, and one of the two stands by.':
    '桥接插件安装了两份，其中一份处于待命状态。',
  'Run {disconnect} to keep only the plugin.': '运行 {disconnect}，即可只保留 dsh 插件那一份。',
  'Without the bridge, a running dsh cannot be seen.': '没有桥接插件，就无法发现正在运行的 dsh。',
  'No running dsh has loaded the bridge from the profile "{profile}".':
    '没有正在运行的 dsh 从 profile“{profile}”加载了桥接插件。',
  'Run `dsh --profile {profile}`. If it is running, restart it, and check that it has the same DSH_HOME.':
    '请运行 `dsh --profile {profile}`。如果它已在运行，请重启，并确认它使用相同的 DSH_HOME。',
  '{dsh} (process {pid})': '{dsh}（进程 {pid}）',
  'Run {command}, and restart dsh.': '请运行 {command}，然后重启 dsh。',
  '{dsh} runs a bridge with protocol {theirs}, and this dashboard speaks protocol {ours}.':
    '{dsh}的桥接插件使用协议 {theirs}，而本仪表盘使用协议 {ours}。',
  'Update the dashboard.': '请更新仪表盘。',
  '{dsh} runs an outdated bridge.': '{dsh}的桥接插件已过时。',
  'The bridge in {dsh} does not answer.': '{dsh}中的桥接插件没有响应。',
  'Restart dsh.': '请重启 dsh。',
  '{dsh} is connected.': '{dsh}已连接。',
  '{dsh} is connected, through a bridge of another version.': '{dsh}已连接，但桥接插件是另一个版本的。',
  'Agent Teams is there. Choose "Use Agent Teams" in the model menu of each session that needs it.':
    '智能体团队可用。请在需要它的会话的模型菜单中选择“使用智能体团队”。',
  'This dsh has a Team service that the bridge does not know.': '桥接插件无法识别此 dsh 的团队服务。',
  'Agent Teams is off.': '智能体团队未开启。',
  'Run `{add}` with the version that `dsh --version` prints, or the nearest before it, and restart dsh.':
    '请运行 `{add}`，版本用 `dsh --version` 输出的版本或之前最接近的版本，然后重启 dsh。',
  'In dsh Web, open Plugins and switch on Agent Teams.': '在 dsh Web 中打开“插件”，开启“智能体团队”。',
  'Agent Teams is off, and Team packages from an older dsh hide the built-in ones.':
    '智能体团队未开启，且旧版 dsh 留下的团队包遮蔽了内置的包。',
  'Start dsh once, or set DSH_HOME to the home that it uses.':
    '请先启动一次 dsh，或将 DSH_HOME 设为它使用的主目录。',
  '{home} has no profiles and no sessions, so dsh has not used it.':
    '{home} 中既没有 profile 也没有会话，dsh 还没有使用过它。',
  'There is no dsh home at {home}.': 'dsh 主目录 {home} 不存在。',
  '{home} cannot be read ({cause}).': '无法读取 {home}（{cause}）。',
  'Set DSH_HOME to the folder that dsh uses, and run the dashboard as the user who runs dsh.':
    '请将 DSH_HOME 设为 dsh 使用的文件夹，并以运行 dsh 的用户身份运行仪表盘。',
  'Name a writable folder with --data-dir.': '请用 --data-dir 指定一个可写的文件夹。',
  '{path} is not a folder.': '{path} 不是文件夹。',
  '{path} cannot be written ({cause}).': '无法写入 {path}（{cause}）。',
  '{count} in format {format}': '格式 {format} 的 {count} 个',
  'Sessions: {tally}. Teams: {count}.': '会话：{tally}。团队：{count} 个。',
  'There are no sessions in {folder} yet.': '{folder} 中还没有会话。',
  'Start a session in dsh. If your profile keeps its sessions elsewhere, name that folder when you start the dashboard.':
    '请在 dsh 中开始一个会话。如果你的 profile 把会话存放在别处，请在启动仪表盘时指定那个文件夹。',
  '{first} ({count} more like this; {listAll} lists them.)':
    '{first}（另有 {count} 条类似问题，可用 {listAll} 列出。）',
  'Run `{command} connect`, and start dsh.': '请运行 `{command} connect`，然后启动 dsh。',
  'Run the dashboard as the user who runs dsh, or give yourself read access.':
    '请以运行 dsh 的用户身份运行仪表盘，或为自己授予读取权限。',
  'Carry the work on in a new session. Other Teams are not affected.':
    '请在新会话中继续这项工作。其他团队不受影响。',
  'Restore the log from a backup if you need it. Other Teams are not affected.':
    '如果还需要该日志，请从备份恢复。其他团队不受影响。',
  '{host} has a free port.': '{host} 有空闲端口。',
  'Port {port} is free.': '端口 {port} 空闲。',
  'A dashboard is running on port {port}.': '已有仪表盘在端口 {port} 上运行。',
  'Recordings: {count}, which take {size} of {limit} MB in {folder}.':
    '录制：{count} 份，位于 {folder}，占用 {size}，上限 {limit} MB。',
  'Recording is off, until you run `{command} connect`. {held}':
    '录制已关闭，运行 `{command} connect` 可重新开启。{held}',
  'Recording has stopped at its size limit. {held}': '录制已达到大小上限并停止。{held}',
  'Remove some with `{command} prune`, or raise the limit with `{command} connect --record-limit MB`.':
    '请用 `{command} prune` 删除一部分，或用 `{command} connect --record-limit MB` 提高上限。',
  'Nothing can be recorded, because git was not found. {held}': '未找到 git，因此无法录制。{held}',
  'Install git, and restart dsh.': '请安装 git，然后重启 dsh。',
  'The dashboard cannot listen on {host}, port {port} ({cause}).':
    '仪表盘无法监听 {host} 的端口 {port}（{cause}）。',
  'Check --host and --port.': '请检查 --host 和 --port。',
  'Port {port} is in use by another program.': '端口 {port} 已被其他程序占用。',
  'Choose another with --port, or let --port 0 pick one.': '请用 --port 另选一个，或用 --port 0 自动选择。',
  '{patchFile} was left as it is, because of this: {cause}': '未改动 {patchFile}，原因：{cause}',
  'dsh is changing the profile ({lockFile}). Try again': 'dsh 正在修改该 profile（{lockFile}）。请重试',
  'the row {id} shares its insert list with other rows. Remove it by hand':
    '{id} 这一项与其他项共用一个 insert 列表。请手动移除',
  'it is not valid YAML. {cause}': '它不是有效的 YAML。{cause}',
  'it is not a YAML list, which is what dsh expects': '它不是 dsh 所要求的 YAML 列表',
  'it is laid out in a way that cannot be edited safely. Write it as a plain YAML list':
    '它的写法无法安全地编辑。请改写为普通的 YAML 列表',
  'Its profiles are: {names}.': '现有的 profile：{names}。',
  'Start dsh with that profile once.': '请先用该 profile 启动一次 dsh。',
  'The dsh home {home} has no profile named "{name}". {choices}':
    'dsh 主目录 {home} 中没有名为“{name}”的 profile。{choices}',
  '{patchFile} cannot be used, because of this: {cause}': '无法使用 {patchFile}，原因：{cause}',
  '{file} cannot be written ({cause}). Make it writable, and connect again.':
    '无法写入 {file}（{cause}）。请使其可写，然后重新运行 connect。',
  'A reviewer makes one with Export, or with the bundle command.':
    '审查者可通过“导出”或 bundle 命令生成审查包。',
  '{path} is not a file. Name a review bundle. {makeOne}': '{path} 不是文件。请指定一个审查包。{makeOne}',
  'it is no review bundle': '它不是审查包',
  'Nothing was imported from {path}: {cause}. {makeOne}': '未从 {path} 导入任何内容：{cause}。{makeOne}',
};
