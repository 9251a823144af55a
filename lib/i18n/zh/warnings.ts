/** What is wrong with a log, and why. */
export const WARNINGS = {
  'a line is over the limit of {size}': '有一行超过了 {size} 的上限',
  'its content is over the limit of {size}': '内容超过了 {size} 的上限',
  'a compressed frame has no zstd signature': '有压缩帧缺少 zstd 标识',
  'a compressed frame has an invalid header': '有压缩帧的头部无效',
  'a compressed frame has an invalid block': '有压缩帧含无效的数据块',
  'a compressed frame fails its checksum or cannot be decompressed': '有压缩帧校验失败或无法解压',
  'a frame is over the limit of {size}': '有一帧超过了 {size} 的上限',
  'it holds no dsh session log': '其中没有 dsh 会话日志',
  'it is no longer in the ZIP': '它已不在 ZIP 中',
  'it has a password; unpack the ZIP and open the folder': '它设有密码，请先解压 ZIP，再打开文件夹',
  'it has over {count} entries': '其条目超过了 {count} 个',
  'the ZIP is damaged or incomplete ({cause})': 'ZIP 已损坏或不完整（{cause}）',
  'File format is not recognized': '它不是 ZIP 格式',
  'End of central directory not found': '末尾的文件目录缺失，可能没有下载或复制完整',
  'Central directory header not found': '文件目录无法读取',
  'Local file header not found': '有文件不在目录所记的位置',
  'Entry data out of bounds': '有文件的数据超出了 ZIP 的末尾',
  'Split zip file': '它只是分卷压缩包中的一卷',
  'Invalid CRC32': '有文件的内容与校验和不符',
  'Invalid compressed data': '有文件无法解压',
  'Invalid uncompressed size': '有文件解压后的大小与记录不符',
  'Compression method not supported': '它使用了不支持的压缩方式',
  'it is not a dsh session log in UTF-8': '它不是 UTF-8 编码的 dsh 会话日志',
  'line {line} is not JSON in UTF-8': '第 {line} 行不是 UTF-8 编码的 JSON',
  'line {line} is not a dsh event': '第 {line} 行不是 dsh 事件',
  'line {line} has seq {seq} where {due} is due': '第 {line} 行的 seq 是 {seq}，应为 {due}',
  'it is in log format {format}, whose header this version does not know':
    '它使用日志格式 {format}，当前版本无法识别其头部',
  '{path} is over {depth} folders deep, so it was not searched. Name a folder nearer to the logs.':
    '{path} 的层级超过了 {depth} 层，因此未搜索。请指定离日志更近的文件夹。',
  '{path} holds another ZIP, {inner}, which is not read. Unpack the outer one, and open that.':
    '{path} 内还有一个 ZIP（{inner}），不会读取。请先解压外层 ZIP，再打开它。',
  '{path} cannot be read: {cause}. Nothing from it is shown.':
    '无法读取 {path}：{cause}。未显示其中的任何内容。',
  '{path} cannot be read ({cause}). Any logs there are left out, and the rest is shown.':
    '无法读取 {path}（{cause}）。已略过那里的日志，其余照常显示。',
  'it is not a regular file': '它不是普通文件',
  '{path} could not be listed through the bridge ({cause}). What was read before is shown.':
    '无法通过桥接插件列出 {path}（{cause}）。显示的是之前读取的内容。',
  'the bridge answered {answer}': '桥接插件返回了 {answer}',
  '{path} is a subagent’s log, and its parent’s was not found, so no board is shown for it. Open the log of its parent, {parentId}, with it.':
    '{path} 是子智能体的日志，但未找到其父会话的日志，因此无法显示看板。请连同父会话 {parentId} 的日志一起打开。',
  '{path} holds this home’s sessions, and only the bridge can read it. Newer Teams are missing, and those shown may be out of date. Start dsh with the bridge connected.':
    '此 dsh 主目录的会话存放在 {path}，只有桥接插件能读取。较新的团队未显示，已显示的也可能过时。请连接桥接插件并启动 dsh。',
  '{path} holds no dsh session log. Name a dsh home, a sessions folder, a session log or an exported ZIP.':
    '{path} 中没有 dsh 会话日志。请指定 dsh 主目录、sessions 文件夹、会话日志或导出的 ZIP。',
  '{path} names members whose logs were not found: {members}. The board is complete, but their models, activity, messages and own subagents are unknown. Open the whole sessions folder, or an export that includes descendants.':
    '{path} 中提到的这些成员没有找到日志：{members}。看板是完整的，但它们的模型、活动、消息和子智能体均未知。请打开整个 sessions 文件夹，或包含子会话的导出文件。',
  '{path} leads a subagent tree over {depth} levels deep. The deeper members are left out, and the board is complete.':
    '{path} 的子智能体树超过了 {depth} 层。更深的成员未显示，看板是完整的。',
  'This home keeps its sessions in {path}, which only the bridge can read. The Team is shown as it was last seen, and may be out of date. Start dsh with the bridge connected.':
    '此 dsh 主目录的会话存放在 {path}，只有桥接插件能读取。显示的是团队最后一次的状态，可能已过时。请连接桥接插件并启动 dsh。',
  'The events before seq {seq} are shown.': '已显示 seq {seq} 之前的事件。',
  'Nothing from it is shown.': '未显示其中的任何内容。',
  '{path} cannot be read to its end: {cause}. {shown}': '无法完整读取 {path}：{cause}。{shown}',
  '{path} was deleted or moved. It is shown as it was last read.':
    '{path} 已被删除或移动。显示的是最后一次读取的内容。',
  '{path} has shrunk from {count} events while it was being followed. {shown}':
    '{path} 原有 {count} 个事件，在跟踪期间变短了。{shown}',
  'the log reader stopped while reading it': '日志读取线程在读取它时停止了',
  'it is empty': '文件为空',
  'it is not a dsh session log in UTF-8, or it is cut short': '它不是 UTF-8 编码的 dsh 会话日志，或已被截断',
  '{path} ends in an incomplete line or frame, so it was cut short or edited. {shown}':
    '{path} 的最后一行或最后一帧不完整，说明它被截断或编辑过。{shown}',
  '{path} is in log format {format} from a newer dsh than this dashboard knows. What could be read is shown, and may be incomplete. Update the dashboard.':
    '{path} 使用日志格式 {format}，来自本仪表盘尚不支持的新版 dsh。已显示能读取的部分，但可能不完整。请更新仪表盘。',
  '{path} has Team events from a newer dsh than this dashboard knows. What could be read is shown, and may be incomplete. Update the dashboard.':
    '{path} 中的团队事件来自本仪表盘尚不支持的新版 dsh。已显示能读取的部分，但可能不完整。请更新仪表盘。',
  'The board is shown as it was before that, which is where dsh freezes it.':
    '看板显示的是此前的状态，dsh 也会把它冻结在那里。',
  'The board may be incomplete.': '看板可能不完整。',
  '{path} has a Team event that cannot be applied, at seq {seq}: {reason}. {effect}':
    '{path} 在 seq {seq} 处有无法应用的团队事件：{reason}。{effect}',
  '{task} has revision {revision} where {due} is due': '{task} 的修订号是 {revision}，应为 {due}',
  '{task} is deleted while it blocks {dependent}': '{task} 被删除时，{dependent} 仍依赖它',
  '{task} lists a blocker twice': '{task} 重复列出了同一个依赖',
  '{task} is blocked by {blocker}, which does not exist': '{task} 依赖的 {blocker} 不存在',
  '{task} is part of a dependency cycle': '{task} 处于循环依赖中',
  'a {type} event has a shape that is not known': '{type} 事件的结构无法识别',
};
