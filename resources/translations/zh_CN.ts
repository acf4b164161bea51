<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN"><!-- Model-written. --><context><name>tokstudio</name><message><source>{name} is True or False, not {value!r}.</source><translation>{name} 应为 True 或 False，而不是 {value!r}。</translation></message>
<message><source>Only a tokenizer can be adapted, not {kind}.</source><translation>只能改造分词器，不能改造 {kind}。</translation></message>
<message><source>No library could run this tokenizer once it is adapted. {reason}</source><translation>这个分词器改造之后没有库能运行。{reason}</translation></message>
<message><source>no library could run the result</source><translation>没有库能运行其结果</translation></message>
<message><source>Only BPE, WordPiece and Unigram can be shrunk. This tokenizer has no smaller pieces to fall back on.</source><translation>只有 BPE、WordPiece 和 Unigram 可以缩减。这个分词器没有更小的片段可以回退。</translation></message>
<message><source>only for BPE, WordPiece and Unigram</source><translation>仅适用于 BPE、WordPiece 和 Unigram</translation></message>
<message><source>Only byte-level BPE, and SentencePiece BPE that falls back to bytes, can be extended. This tokenizer is neither, but it may be shrunk.</source><translation>只有字节级 BPE 和带字节回退的 SentencePiece BPE 可以扩充。这个分词器两者都不是，但也许可以缩减。</translation></message>
<message><source>only for BPE with bytes</source><translation>仅适用于含字节的 BPE</translation></message>
<message><source>This tokenizer normalizes text by rules of its own, which training cannot follow. It cannot be extended.</source><translation>这个分词器按自己的规则规范化文本，训练无法照做，因此不能扩充。</translation></message>
<message><source>it has its own normalizer</source><translation>它有自己的规范化规则</translation></message>
<message><source>This tokenizer lacks some of the 256 bytes, so it cannot be extended.</source><translation>这个分词器缺少 256 个字节中的一部分，因此无法扩充。</translation></message>
<message><source>it lacks some bytes</source><translation>它缺少部分字节</translation></message>
<message><source>To prevent that, name the scripts to add, such as Han for Chinese.</source><translation>要避免这种情况，请指定要加入的文字，例如中文用 Han。</translation></message>
<message><source>Added bytes that the tokenizer lacked: {listed}</source><translation>已加入分词器原本缺少的字节：{listed}</translation></message>
<message><source>English text keeps its ids.</source><translation>英文文本的 ID 不变。</translation></message>
<message><source>English text can now get ids that the model was not trained on: {count:,} of the new pieces can occur in it, such as {examples}. An English sample of {before:,} tokens now takes {after:,}.</source><translation>英文文本现在可能得到模型没有训练过的 ID：有 {count:,} 个新片段可能出现在英文中，例如 {examples}。英文示例原为 {before:,} 个词元，现为 {after:,} 个。</translation></message>
<message><source>The corpus yields only {count:,} new pieces.</source><translation>这份语料只能学出 {count:,} 个新片段。</translation></message>
<message><source>The corpus has no words to learn from. Add some text or a file.</source><translation>语料中没有可学的词。请添加文本或文件。</translation></message>
<message><source>{name} is not a Unicode script. Chinese is written in Han. Names that work include {known}.</source><translation>{name} 不是 Unicode 文字的名称。中文对应 Han。可用的名称包括 {known}。</translation></message>
<message><source>A vocabulary of {size:,} cannot hold this tokenizer's alphabet and special tokens. The smallest size that works is {smallest:,}. To go lower, drop unused characters (--drop-alphabet).</source><translation>大小为 {size:,} 的词表放不下这个分词器的字符表和特殊词元。可用的最小值是 {smallest:,}。若要更小，请删去未用到的字符（--drop-alphabet）。</translation></message>
<message><source>A vocabulary of {size:,} cannot hold this tokenizer's alphabet and special tokens. The smallest size that works is {smallest:,}.</source><translation>大小为 {size:,} 的词表放不下这个分词器的字符表和特殊词元。可用的最小值是 {smallest:,}。</translation></message>
<message><source>This tokenizer has only {largest:,} pieces. Choose a smaller size than that.</source><translation>这个分词器只有 {largest:,} 个片段。请选择比它更小的大小。</translation></message>
<message><source>Unused pieces kept: {count:,}</source><translation>保留但语料从未用到的片段：{count:,}</translation></message>
<message><source>Used pieces dropped: {count:,}</source><translation>语料用到却被删去的片段：{count:,}</translation></message>
<message><source>Tokens on the corpus: {tokens:,} ({change:+.1%})</source><translation>语料的词元数：{tokens:,}（{change:+.1%}）</translation></message>
<message><source>No character becomes unknown.</source><translation>没有字符变为未知。</translation></message>
<message><source>Characters that fall back to bytes: {count:,}, including {examples}</source><translation>回退为字节的字符：{count:,} 个，其中有 {examples}</translation></message>
<message><source>Characters that become unknown: {count:,}, including {examples}</source><translation>变为未知的字符：{count:,} 个，其中有 {examples}</translation></message>
<message><source>Finding unused and under-trained pieces needs a corpus.</source><translation>查找未用到和训练不足的片段需要语料。</translation></message>
<message><source>The corpus has no tokens. Audit with some text, or without a corpus.</source><translation>语料中没有词元。请提供文本，或不带语料进行审查。</translation></message>
<message><source>Error</source><translation>错误</translation></message>
<message><source>Warning</source><translation>警告</translation></message>
<message><source>Note</source><translation>提示</translation></message>
<message><source>Missing bytes</source><translation>缺失的字节</translation></message>
<message><source>Unreachable pieces</source><translation>无法产生的片段</translation></message>
<message><source>Partial characters</source><translation>不完整的字符</translation></message>
<message><source>Duplicates</source><translation>重复的片段</translation></message>
<message><source>Very long pieces</source><translation>过长的片段</translation></message>
<message><source>Uneven numbers</source><translation>数字切分不一致</translation></message>
<message><source>Roles and templates</source><translation>角色与模板</translation></message>
<message><source>Lossy round trip</source><translation>往返有损</translation></message>
<message><source>Unused pieces</source><translation>未用到的片段</translation></message>
<message><source>Under-trained pieces</source><translation>训练不足的片段</translation></message>
<message><source>Errors: {error}. Warnings: {warning}. Notes: {note}.</source><translation>错误 {error} 项，警告 {warning} 项，提示 {note} 项。</translation></message>
<message><source>Nothing was found.</source><translation>未发现问题。</translation></message>
<message><source>It lacks {count} of the 256 bytes, and UTF-8 uses {needed} of them: {names}. Text with one of these loses it. Extend the tokenizer on text that has them, or train with all 256 bytes.</source><translation>256 个字节中缺少 {count} 个，其中 {needed} 个是 UTF-8 会用到的：{names}。文本中的这些字节会丢失。请用含有它们的文本扩充分词器，或在训练时保留全部 256 个字节。</translation></message>
<message><source>It lacks {count} of the 256 bytes, but none that UTF-8 uses, so no text is lost. Add them only if the model must read binary data.</source><translation>256 个字节中缺少 {count} 个，但 UTF-8 都用不到，因此不会丢失文本。只有模型需要读取二进制数据时才需补上。</translation></message>
<message><source>Pieces of two or more bytes that are not valid UTF-8: {count:,}. Of those, {starts:,} only start one character, which byte-level BPE needs on the way to it. A model can join such pieces into broken text, so decode streamed output incrementally. Training with whole characters avoids all but the starts.</source><translation>有 {count:,} 个多字节片段不是有效的 UTF-8，其中 {starts:,} 个只是单个字符的开头，字节级 BPE 要靠它们合并出该字符。模型可能把这类片段拼成乱码，因此流式输出应增量解码。训练时只合并完整字符，可避免开头以外的这类片段。</translation></message>
<message><source>Ids that share their text with another ordinary piece: {count:,}. Only one of each is ever produced, libraries disagree on which, and llama.cpp refuses the vocabulary. Rename or remove the copies in the file.</source><translation>有 {count:,} 个 ID 与另一个普通片段文本相同。每组只有一个会被产生，各个库的选择并不一致，llama.cpp 还会拒绝该词表。请在文件中重命名或删除重复项。</translation></message>
<message><source>Ids that share their text where one is an added token: {count:,}. The model then sees that text under two ids, or never sees one of them. Give the added token a text of its own.</source><translation>有 {count:,} 个 ID 文本相同，且其中有添加的词元。模型会看到同一文本对应两个 ID，或永远看不到其中一个。请为添加的词元另取名称。</translation></message>
<message><source>Ids without a piece: {count:,}. A repeated or blank line in vocab.txt leaves such a gap. Audit that file by itself to see which.</source><translation>有 {count:,} 个 ID 没有片段。vocab.txt 中重复的行或空行会留下这种空缺。单独审查该文件即可查明。</translation></message>
<message><source>Pieces of {length} bytes or more: {count:,}. They often come from repeated boilerplate, which the model may hardly see in training. Remove repeats from the corpus, or limit the length of pieces.</source><translation>有 {count:,} 个片段不短于 {length} 字节。它们多来自重复的模板文字，模型训练时可能很少见到。请为语料去重，或限制最大片段长度。</translation></message>
<message><source>Pieces that the corpus never uses: {count:,}.</source><translation>有 {count:,} 个片段语料从未用到。</translation></message>
<message><source>Pieces that the corpus uses, but fewer than {rare} times: {count:,}. Steps on the way to a longer piece are often among them.</source><translation>有 {count:,} 个片段在语料中出现不足 {rare} 次，其中常有合并出更长片段的中间步骤。</translation></message>
<message><source>A model trained on these {tokens:,} tokens would not learn their embeddings. Use more text, or a smaller vocabulary.</source><translation>用这 {tokens:,} 个词元训练的模型学不好它们的嵌入。请增加文本，或缩小词表。</translation></message>
<message><source>Numbers of {length} digits are split in {ways} ways, such as {first} and {second}. That makes arithmetic harder to learn. Train with each digit apart.</source><translation>{length} 位数有 {ways} 种切分方式，如 {first} 和 {second}。这会使算术更难学。训练时请把数字逐位切分。</translation></message>
<message><source>{count} of {total} sample texts do not come back: “{text}” becomes “{decoded}”.</source><translation>{total} 段示例文本中有 {count} 段无法还原：“{text}”变成了“{decoded}”。</translation></message>
<message><source>The corpus does not come back: {verdict}.</source><translation>语料无法还原：{verdict}。</translation></message>
<message><source>A model cannot see or write what the tokenizer changes. If it must reproduce text exactly, use byte-level BPE without normalization.</source><translation>分词器改掉的内容，模型既看不到也写不出。如需原样还原文本，请使用不做规范化的字节级 BPE。</translation></message>
<message><source>Unreachable pieces were tested only in part, as a stage needs a library or a dictionary.</source><translation>有一个阶段由其他库运行或依赖词典，因此无法产生的片段只检查了一部分。</translation></message>
<message><source>Pieces that the model does not make even from their own text: {count:,}.</source><translation>有 {count:,} 个片段，即使输入其自身的文本，模型也不会产生。</translation></message>
<message><source>Pieces that normalizing or splitting keeps from the model, whether their text stands alone or beside a letter, digit, sign or space: {count:,}.</source><translation>有 {count:,} 个片段，无论单独出现还是紧邻字母、数字、符号或空格，都会被规范化或预分词改变或拆开。</translation></message>
<message><source>Their embeddings are never trained, yet a model can still generate them. Shrink the vocabulary, or suppress these ids when generating.</source><translation>它们的嵌入得不到训练，模型却仍可能生成它们。请缩减词表，或在生成时屏蔽这些 ID。</translation></message>
<message><source>Roles name tokens that the vocabulary lacks: {names}. The model has no embedding for them. Add them as special tokens, or choose others.</source><translation>角色引用了词表中没有的词元：{names}。模型没有它们的嵌入。请把它们添加为特殊词元，或另选词元。</translation></message>
<message><source>The post-processor adds ids that no token has: {ids}. The model has no embedding for them. Correct them in the file.</source><translation>后处理器添加的 ID 没有对应的词元：{ids}。模型没有它们的嵌入。请在文件中更正。</translation></message>
<message><source>The chat template names tokens that the vocabulary lacks: {names}. They are encoded as ordinary text, so any message can imitate them. Add them as special tokens.</source><translation>对话模板引用了词表中没有的词元：{names}。它们会被当作普通文本编码，任何消息都能冒充。请把它们添加为特殊词元。</translation></message>
<message><source>Padding and EOS are both {name}. Training that masks padding by its id masks EOS too, and the model never learns to stop. Give padding a token of its own.</source><translation>填充和 EOS 都是 {name}。按 ID 屏蔽填充的训练会连 EOS 一起屏蔽，模型就学不会停止。请为填充另设一个词元。</translation></message>
<message><source>Some parts of the request cannot be counted, so the true count is higher.</source><translation>请求中有些部分无法计数，实际数量会更多。</translation></message>
<message><source>Message {number:,} ({role}), which the chat template leaves out</source><translation>第 {number:,} 条消息（{role}），对话模板略去了它</translation></message>
<message><source>The tools, which the chat template leaves out</source><translation>工具，对话模板略去了它们</translation></message>
<message><source>OpenAI publishes its counting rule only for GPT-3.5 Turbo, GPT-4 and GPT-4o.</source><translation>OpenAI 只公布了 GPT-3.5 Turbo、GPT-4 和 GPT-4o 的计数规则。</translation></message>
<message><source>OpenAI does not publish how it renders tools and tool calls.</source><translation>OpenAI 没有公布工具和工具调用的渲染方式。</translation></message>
<message><source>Line {line:,}: {reason}</source><translation>第 {line:,} 行：{reason}</translation></message>
<message><source>This is not a chat request. Give a list of messages, each with a role and content.</source><translation>这不是对话请求。请提供消息列表，每条消息带有 role 和 content。</translation></message>
<message><source>This chat request is malformed: {reason}</source><translation>这个对话请求的格式有误：{reason}</translation></message>
<message><source>More text follows the request, at line {line:,}. Give one request.</source><translation>请求之后还有文本，位于第 {line:,} 行。请只提供一个请求。</translation></message>
<message><source>The request is not valid JSON at line {line:,}, column {column:,}: {reason}</source><translation>请求在第 {line:,} 行第 {column:,} 列不是有效的 JSON：{reason}</translation></message>
<message><source>Message {number:,} has no key "content".</source><translation>第 {number:,} 条消息没有“content”键。</translation></message>
<message><source>The request's {key}</source><translation>请求的 {key}</translation></message>
<message><source>{kind} in message {number:,}</source><translation>第 {number:,} 条消息中的 {kind}</translation></message>
<message><source>{kind} in the system prompt</source><translation>系统提示词中的 {kind}</translation></message>
<message><source>The tool {name}</source><translation>工具 {name}</translation></message>
<message><source>Tokens</source><translation>词元数</translation></message>
<message><source>Without BOS and EOS tokens.</source><translation>不含 BOS 和 EOS 词元。</translation></message>
<message><source>Bytes per token</source><translation>每词元字节数</translation></message>
<message><source>Total bytes divided by total tokens. Higher is better.</source><translation>总字节数除以总词元数，越大越好。</translation></message>
<message><source>Characters lost</source><translation>丢失字符</translation></message>
<message><source>Characters, white space aside, that fall in an unknown token or in no token.</source><translation>落在未知词元里或不属于任何词元的字符，空白不计。</translation></message>
<message><source>Characters per token</source><translation>每词元字符数</translation></message>
<message><source>Total characters divided by total tokens.</source><translation>总字符数除以总词元数。</translation></message>
<message><source>Unknown tokens</source><translation>未知词元</translation></message>
<message><source>Tokens that cannot be decoded to their original text.</source><translation>无法还原出原文的词元。</translation></message>
<message><source>Fertility</source><translation>每词词元数</translation></message>
<message><source>Tokens per word. Chinese words come from a dictionary.</source><translation>平均每个词的词元数。中文按词典分词。</translation></message>
<message><source>Split characters</source><translation>被拆开的字符</translation></message>
<message><source>The share of characters that are spread over more than one token.</source><translation>被拆到多个词元里的字符所占比例。</translation></message>
<message><source>Vocabulary used</source><translation>词表利用率</translation></message>
<message><source>Distinct tokens seen, divided by the vocabulary size.</source><translation>出现过的不同词元数除以词表大小。</translation></message>
<message><source>Rényi efficiency</source><translation>Rényi 效率</translation></message>
<message><source>How evenly the tokens seen are used, from 0 to 1: Rényi entropy at α = 2.5, over its maximum.</source><translation>出现过的词元用得有多均匀，取值 0 到 1：α = 2.5 的 Rényi 熵除以其最大值。</translation></message>
<message><source>Vocabulary size</source><translation>词表大小</translation></message>
<message><source>Special tokens and the alphabet included.</source><translation>含特殊词元和字符表。</translation></message>
<message><source>Every tokenizer loses text here, so none is the best.</source><translation>每个分词器在这里都会丢失文本，因此没有最佳者。</translation></message>
<message><source>Best: {best}, with the fewest tokens and nothing lost.</source><translation>最佳：{best}，词元最少且没有丢失。</translation></message>
<message><source>Best: {best}. {lowest} has fewer tokens, but it loses text.</source><translation>最佳：{best}。{lowest} 的词元更少，但会丢失文本。</translation></message>
<message><source>Best: {best}. {lowest} has fewer tokens, but it does not give the text back exactly.</source><translation>最佳：{best}。{lowest} 的词元更少，但不能原样还原文本。</translation></message>
<message><source>Bytes</source><translation>字节</translation></message>
<message><source>Characters</source><translation>字符</translation></message>
<message><source>Word parts</source><translation>词的片段</translation></message>
<message><source>Whole words</source><translation>完整的词</translation></message>
<message><source>Words and parts</source><translation>词及其片段</translation></message>
<message><source>Several words</source><translation>多个词</translation></message>
<message><source>Other</source><translation>其他</translation></message>
<message><source>Chinese characters</source><translation>中文单字</translation></message>
<message><source>Chinese words</source><translation>中文词语</translation></message>
<message><source>“{text}” is not a price. Type one such as 2.50, with no thousands mark.</source><translation>“{text}”不是价格。请输入 2.50 这样的数，不要加千位分隔符。</translation></message>
<message><source>“{text}” is not a context size. Type one such as 128,000 or 128k.</source><translation>“{text}”不是上下文长度。请输入 128,000 或 128k 这样的数。</translation></message>
<message><source>A file is read as one of {known}, not {value!r}.</source><translation>文件应按 {known} 之一读取，而不是 {value!r}。</translation></message>
<message><source>Chat requests are counted whole. Leave out --field and --read-as.</source><translation>对话请求按整体计数。请去掉 --field 和 --read-as。</translation></message>
<message><source>Not counted: {part}</source><translation>未计入：{part}</translation></message>
<message><source>An estimate. {reason}</source><translation>估计值。{reason}</translation></message>
<message><source>Further parts that are not counted: {count:,}</source><translation>其他未计入的部分：{count:,} 个</translation></message>
<message><source>Request {number:,}: {message}</source><translation>第 {number:,} 个请求：{message}</translation></message>
<message><source>The corpus is too small for advice: a tenth of it is too little to measure. Use {least} KB or more.</source><translation>语料太小，无法给出建议：它的十分之一说明不了问题。请提供至少 {least} KB。</translation></message>
<message><source>The words of this corpus are too long to hold a tenth of it out. Use more text, or split it into shorter words.</source><translation>语料中的词太长，无法留出十分之一。请使用更多文本，或把它切成更短的词。</translation></message>
<message><source>The corpus repeats itself, so the held-out tenth is text that training has already seen. Remove the copies, or use more varied text.</source><translation>语料内容重复，留出的十分之一在训练时已经见过。请删去重复内容，或使用更多样的文本。</translation></message>
<message><source>English</source><translation>英文</translation></message>
<message><source>Spanish</source><translation>西班牙文</translation></message>
<message><source>Russian</source><translation>俄文</translation></message>
<message><source>Greek</source><translation>希腊文</translation></message>
<message><source>Arabic</source><translation>阿拉伯文</translation></message>
<message><source>Hindi</source><translation>印地文</translation></message>
<message><source>Thai</source><translation>泰文</translation></message>
<message><source>Chinese</source><translation>中文</translation></message>
<message><source>Japanese</source><translation>日文</translation></message>
<message><source>Korean</source><translation>韩文</translation></message>
<message><source>{name} has no text. Choose translations of one text.</source><translation>{name} 中没有文本。请选择同一文本的各语言译文。</translation></message>
<message><source>A comparison for each file takes only files, or folders that hold text files.</source><translation>按文件比较只接受文件，或含有文本文件的文件夹。</translation></message>
<message><source>The baseline “{name}” names several files: {names}. Give the path of one.</source><translation>基准“{name}”对应多个文件：{names}。请给出其中一个的路径。</translation></message>
<message><source>The baseline “{name}” is not one of {names}. Name a tokenizer, or with --per-file a file.</source><translation>基准“{name}”不在 {names} 之中。请指定一个分词器；使用 --per-file 时也可指定一个文件。</translation></message>
<message><source>lossy</source><translation>有损</translation></message>
<message><source>Training step</source><translation>训练步数</translation></message>
<message><source>Bytes per token on the corpus</source><translation>语料上的每词元字节数</translation></message>
<message><source>Vocabulary growth</source><translation>词表增长</translation></message>
<message><source>Only the first {size:,} bytes are shown.</source><translation>只显示前 {size:,} 字节。</translation></message>
<message><source>Tokenizer comparison</source><translation>分词器比较</translation></message>
<message><source>Text</source><translation>文本</translation></message>
<message><source>Audit</source><translation>审查</translation></message>
<message><source>{size:,} pieces are the fewest that reach {share:.0%} of the best compression on text kept out of training. The best, {best:.2f} bytes per token, takes {best_size:,}.</source><translation>在未参与训练的文本上，至少要 {size:,} 个片段才能达到最佳压缩率的 {share:.0%}。最佳值为每词元 {best:.2f} 字节，需要 {best_size:,} 个。</translation></message>
<message><source>This understates SuperBPE: all sizes come from one run, which crosses spaces only after {size:,} pieces. Trained at a smaller size, it crosses them sooner. The Sweep tab trains each size on its own.</source><translation>这会低估 SuperBPE：各个大小都取自同一次训练，而它在 {size:,} 个片段之后才跨空格合并。按较小的词表训练时，它会更早跨过空格。“批量对比”标签页会单独训练每个大小。</translation></message>
<message><source>This corpus runs out at {size:,} pieces. A larger one may reward a larger vocabulary.</source><translation>这份语料学到 {size:,} 个片段就用尽了。语料更大时，更大的词表可能更合算。</translation></message>
<message><source>With whole words or characters, the size changes what is unknown and not the number of tokens. Ask about a subword algorithm.</source><translation>按整词或字符切分时，词表大小只影响哪些是未知的，不影响词元数。请改选子词算法。</translation></message>
<message><source>{share:.0%} of the held-out text becomes unknown tokens, so its compression means nothing. Ask about Byte-level BPE, which loses no text.</source><translation>留出集中有 {share:.0%} 变成了未知词元，压缩率因此没有意义。请改用不丢失文本的字节级 BPE。</translation></message>
<message><source>The share is a number above 0 and at most 1, not {value!r}.</source><translation>比例应大于 0 且不超过 1，而不是 {value!r}。</translation></message>
<message><source>The width is a positive whole number, not {value!r}.</source><translation>维度应是正整数，而不是 {value!r}。</translation></message>
<message><source>Choose at least one algorithm.</source><translation>请至少选择一种算法。</translation></message>
<message><source>Give from 1 to {most} sizes.</source><translation>请给出 1 到 {most} 个词表大小。</translation></message>
<message><source>“{text}” is not a size. Write sizes like this: 2000 8000 32k.</source><translation>“{text}”不是词表大小。请这样填写：2000 8000 32k。</translation></message>
<message><source>Exact</source><translation>无损</translation></message>
<message><source>Changes spacing</source><translation>空白有变</translation></message>
<message><source>Changes case or form</source><translation>大小写或形式有变</translation></message>
<message><source>Loses 1 character</source><translation>丢失 1 个字符</translation></message>
<message><source>Loses {count:,} characters</source><translation>丢失 {count:,} 个字符</translation></message>
<message><source>Tokenizer</source><translation>分词器</translation></message>
<message><source>Best</source><translation>最佳</translation></message>
<message><source>Round trip</source><translation>还原情况</translation></message>
<message><source>The most tokens in a part is a whole number from 1 up, not {value!r}.</source><translation>每块的最大词元数应是不小于 1 的整数，而不是 {value!r}。</translation></message>
<message><source>The overlap must be smaller than a part: a whole number from 0 to {most:,}, not {value!r}.</source><translation>重叠必须小于一块：应是 0 到 {most:,} 的整数，而不是 {value!r}。</translation></message>
<message><source>Only a str can be encoded, not {kind}.</source><translation>只能编码 str，不能编码 {kind}。</translation></message>
<message><source>BOS and EOS leave no room for text. Allow at least {count:,} tokens in a part.</source><translation>BOS 和 EOS 已占满一块。请让每块至少能容纳 {count:,} 个词元。</translation></message>
<message><source>The character “{character}” at index {index:,} takes {count:,} tokens alone. Allow at least that many in a part.</source><translation>位置 {index:,} 处的字符“{character}”单独就需要 {count:,} 个词元。请让每块至少能容纳这么多。</translation></message>
<message><source>“{entry}” is not an id. Give whole numbers, with commas or spaces between them.</source><translation>“{entry}”不是 ID。请输入整数，用逗号或空格隔开。</translation></message>
<message><source>Latin</source><translation>拉丁字母</translation></message>
<message><source>Han</source><translation>汉字</translation></message>
<message><source>Kana</source><translation>假名</translation></message>
<message><source>Hangul</source><translation>韩文字母</translation></message>
<message><source>Cyrillic</source><translation>西里尔字母</translation></message>
<message><source>Hebrew</source><translation>希伯来文</translation></message>
<message><source>Devanagari</source><translation>天城文</translation></message>
<message><source>Other letters</source><translation>其他文字</translation></message>
<message><source>Digits</source><translation>数字</translation></message>
<message><source>Signs and spaces</source><translation>符号和空白</translation></message>
<message><source>Part of a character</source><translation>字符的一部分</translation></message>
<message><source>Special</source><translation>特殊</translation></message>
<message><source>A tokenizer is named by a str or a Path, not by {kind}.</source><translation>分词器要用 str 或 Path 指定，不能用 {kind}。</translation></message>
<message><source>Only a tokenizer can be exported, not {kind}.</source><translation>只能导出分词器，不能导出 {kind}。</translation></message>
<message><source>A file is named by a str or a Path, not by {kind}.</source><translation>文件应以 str 或 Path 指定，而不是 {kind}。</translation></message>
<message><source>Give a list of tokenizers to compare.</source><translation>请给出要比较的分词器列表。</translation></message>
<message><source>Give only one of weights, shares and temperature.</source><translation>权重、占比和温度只能指定一种。</translation></message>
<message><source>There is no option {name!r} here.</source><translation>这里没有 {name!r} 这个选项。</translation></message>
<message><source>{name} is a number above 0 and at most {most:,}, not {value!r}.</source><translation>{name} 应大于 0 且不超过 {most:,}，而不是 {value!r}。</translation></message>
<message><source>“{text}” is the name of a file. Pass Path(...) to read that file, or [text] to train on these very characters.</source><translation>“{text}”是一个文件名。要读取该文件，请传入 Path(...)；要用这些字符本身训练，请传入 [text]。</translation></message>
<message><source>{name} has no text, so it cannot have a share.</source><translation>{name} 中没有文本，无法为它指定占比。</translation></message>
<message><source>A corpus is made of texts or Paths, not of {kind}.</source><translation>语料由文本或 Path 组成，不能是 {kind}。</translation></message>
<message><source>An empty text cannot have a share.</source><translation>无法为空文本指定占比。</translation></message>
<message><source>Give one weight for each of the corpus's {count:,} parts, in their order.</source><translation>请按顺序为语料的 {count:,} 个部分各给一个权重。</translation></message>
<message><source>Give one share for each of the corpus's {count:,} parts, in their order.</source><translation>请按顺序为语料的 {count:,} 个部分各指定一个占比。</translation></message>
<message><source>A share is a finite number of 0 or more, not {value!r}.</source><translation>占比应是不小于 0 的有限数，而不是 {value!r}。</translation></message>
<message><source>At least one share must be above 0.</source><translation>至少要有一个占比大于 0。</translation></message>
<message><source>{name} is in the corpus twice. Name it once to give it a share.</source><translation>{name} 在语料中出现了两次。要指定占比，请只列出一次。</translation></message>
<message><source>The corpus has too many distinct words for a memory budget of {budget:,} MB. Train on a sample of {sample:g} of it, or raise the budget.</source><translation>语料中不同的词太多，超出了 {budget:,} MB 的内存预算。请按 {sample:g} 的比例抽样训练，或提高预算。</translation></message>
<message><source>A single word of {size:.3g} MB is too long for a memory budget of {budget:,} MB. Split the text in another way, or raise the budget.</source><translation>单个词长达 {size:.3g} MB，超出了 {budget:,} MB 的内存预算。请换一种切分方式，或提高预算。</translation></message>
<message><source>{name} has no text.</source><translation>{name} 中没有文本。</translation></message>
<message><source>{name} is read whole, as no usual column of text was found.</source><translation>未在 {name} 中找到常见的文本列，因此读取整个文件。</translation></message>
<message><source>Only “{field}” is read from the records of {name}.</source><translation>只读取了 {name} 各条记录中的“{field}”。</translation></message>
<message><source>{name} is a link to a folder. Add it by itself to read its files.</source><translation>{name} 是指向文件夹的链接。要读取其中的文件，请单独添加它。</translation></message>
<message><source>{name} is a device, socket or named pipe, not a file.</source><translation>{name} 是设备、套接字或命名管道，不是文件。</translation></message>
<message><source>{name} is empty.</source><translation>{name} 是空的。</translation></message>
<message><source>{reason} Lines and records are counted here from byte {start:,} of the file.</source><translation>{reason}这里的行号和记录号从文件的第 {start:,} 字节算起。</translation></message>
<message><source>Plain text</source><translation>纯文本</translation></message>
<message><source>Records</source><translation>记录</translation></message>
<message><source>Parquet</source><translation>Parquet</translation></message>
<message><source>Word counts</source><translation>词频表</translation></message>
<message><source>CSV</source><translation>CSV</translation></message>
<message><source>HTML</source><translation>HTML</translation></message>
<message><source>PDF</source><translation>PDF</translation></message>
<message><source>Word document</source><translation>Word 文档</translation></message>
<message><source>Notebook</source><translation>Jupyter 笔记本</translation></message>
<message><source>{reason} Choose with {flags}. Python takes the same options as keywords.</source><translation>{reason}请用 {flags} 选择。在 Python 中可用同名关键字参数。</translation></message>
<message><source>{name} could be a table of word counts, or plain text with a number on each line.</source><translation>{name} 可能是词频表，也可能是每行带一个数字的纯文本。</translation></message>
<message><source>{name} could be plain text, or records with the text in one of these fields: {known}.</source><translation>{name} 可能是纯文本，也可能是记录，其文本在以下某个字段中：{known}。</translation></message>
<message><source>Pasted text</source><translation>粘贴的文本</translation></message>
<message><source>Each source is a language here, and there may be {most:,} at most. Put each language's texts in one folder, or in one list.</source><translation>这里每个来源是一种语言，最多 {most:,} 个。请把每种语言的文本放进一个文件夹或一个列表。</translation></message>
<message><source>Give one dev text for each source, in the same order. Sources: {sources:,} ({names}). Dev texts: {count:,}.</source><translation>请按相同顺序为每个来源提供一份开发文本。来源：{sources:,} 个（{names}）。开发文本：{count:,} 份。</translation></message>
<message><source>The dev text for {name} has no words. Choose another.</source><translation>{name} 的开发文本里没有词。请另选一份。</translation></message>
<message><source>{name} has no words to learn from. Remove it, or add text to it.</source><translation>{name} 里没有可学习的词。请移除它，或为它添加文本。</translation></message>
<message><source>The shares leave nothing for the sources that have none. Lower one, or give each a share.</source><translation>已指定的占比没有给其余来源留下余量。请调低一项，或为每个来源都指定占比。</translation></message>
<message><source>In line {line:,} of {name}, “{text}”, the dot could mark thousands or decimals. Write the counts without dots.</source><translation>{name} 第 {line:,} 行“{text}”中的点可能是千位分隔符，也可能是小数点。请去掉次数中的点。</translation></message>
<message><source>the pasted text</source><translation>粘贴的文本</translation></message>
<message><source>Line {line:,} of the corpus is not a word and a whole number: “{text}”. Fix it, or switch off “Read as word counts”.</source><translation>语料的第 {line:,} 行不是“词和整数”：“{text}”。请改正它，或关闭“按词频表读取”。</translation></message>
<message><source>Line {line:,} of {name} is not a word and a whole number: “{text}”. Fix it, or read the file as plain text.</source><translation>{name} 的第 {line:,} 行不是“词和整数”：“{text}”。请改正它，或按纯文本读取该文件。</translation></message>
<message><source>Line {line:,} of {name} has more cells than the header, or a stray quotation mark. Fix it, or read the file as plain text.</source><translation>{name} 第 {line:,} 行的单元格多于表头，或有多余的引号。请修正，或按纯文本读取该文件。</translation></message>
<message><source>Line {line:,} of {name} is not a JSON record ({reason}). Fix it, or read the file as plain text.</source><translation>{name} 的第 {line:,} 行不是 JSON 记录（{reason}）。请改正它，或按纯文本读取该文件。</translation></message>
<message><source>{name} is not a Jupyter notebook. Read it as another kind.</source><translation>{name} 不是 Jupyter 笔记本。请换一种读取方式。</translation></message>
<message><source>The outputs of the cells in {name} are left out.</source><translation>已略过 {name} 中单元格的输出。</translation></message>
<message><source>{name} is scanned: its pages are images without text. Run OCR on it first.</source><translation>{name} 是扫描件：页面只有图片，没有文本。请先进行文字识别（OCR）。</translation></message>
<message><source>{name} has scanned pages, which give no text ({count:,} of {pages:,}): {numbers}.</source><translation>{name} 的 {pages:,} 页中有 {count:,} 页是扫描页，读不出文本：第 {numbers} 页。</translation></message>
<message><source>{name} is not a PDF document. Read it as another kind.</source><translation>{name} 不是 PDF 文档。请换一种读取方式。</translation></message>
<message><source>{name} is damaged or incomplete. Save or download it again.</source><translation>{name} 已损坏或不完整。请重新保存或下载。</translation></message>
<message><source>{name} is encrypted. Save a copy without the password.</source><translation>{name} 已加密。请另存一份不带密码的副本。</translation></message>
<message><source>To read {name}, install pyarrow with this command: {command}</source><translation>要读取 {name}，请先用此命令安装 pyarrow：{command}</translation></message>
<message><source>Choose the field of {name} that holds the text. Its text fields are: {known}.</source><translation>请选择 {name} 中存放文本的字段。它的文本字段有：{known}。</translation></message>
<message><source>In record {number:,} of {name}, some items have no text in the field “{field}”. Fix it, or choose another field.</source><translation>{name} 的第 {number:,} 条记录中，有些项的“{field}”字段没有文本。请修正，或选择其他字段。</translation></message>
<message><source>Record {number:,} of {name} has no text in the field “{field}”. Its text fields are: {known}.</source><translation>{name} 的第 {number:,} 条记录在字段“{field}”中没有文本。它的文本字段有：{known}。</translation></message>
<message><source>{name} unpacks to more than the limit of {limit} MB. Split the document.</source><translation>{name} 解压后超过 {limit} MB 的上限。请拆分该文档。</translation></message>
<message><source>{name} is not a Word document (.docx). Read it as another kind.</source><translation>{name} 不是 Word 文档（.docx）。请换一种读取方式。</translation></message>
<message><source>Sample: English, Chinese and code</source><translation>示例：英文、中文和代码</translation></message>
<message><source>Sample: English</source><translation>示例：英文</translation></message>
<message><source>Sample: Chinese</source><translation>示例：中文</translation></message>
<message><source>Sample: Python code</source><translation>示例：Python 代码</translation></message>
<message><source>Tutorial: low, lower, lowest</source><translation>教程：low、lower、lowest</translation></message>
<message><source>Tutorial: hug, pug, pun, bun, hugs</source><translation>教程：hug、pug、pun、bun、hugs</translation></message>
<message><source>Tutorial: 我爱你, 我爱学习, 我爱北京</source><translation>教程：我爱你、我爱学习、我爱北京</translation></message>
<message><source>Word counts may add up to 10^17 characters at most. Scale them down.</source><translation>词频折合的字符总数最多为 10^17。请按比例缩小。</translation></message>
<message><source>Word counts map a text to a whole number from 0 to 10^15, not {word!r} to {count!r}.</source><translation>词频应把文本对应到 0 至 10^15 的整数，而不是把 {word!r} 对应到 {count!r}。</translation></message>
<message><source>‹space›</source><translation>‹空格›</translation></message>
<message><source>‹{count} spaces›</source><translation>‹{count} 个空格›</translation></message>
<message><source>{left} + {right}</source><translation>{left} + {right}</translation></message>
<message><source>{pair} occurs {count:,} times, more than any other pair, so it becomes {piece}.</source><translation>{pair} 出现 {count:,} 次，多于其他任何一对，所以合并为 {piece}。</translation></message>
<message><source>{pair} occurs {count:,} times, tied with {rival}. It comes first in the corpus, so it becomes {piece}.</source><translation>{pair} 出现 {count:,} 次，与 {rival} 并列。它在语料中先出现，所以合并为 {piece}。</translation></message>
<message><source>{pair} has the best score, {score:.4g}, so it becomes {piece}.</source><translation>{pair} 的得分 {score:.4g} 最高，所以合并为 {piece}。</translation></message>
<message><source>{pair} scores {score:.4g}, tied with {rival}. It comes first in the corpus, so it becomes {piece}.</source><translation>{pair} 得分 {score:.4g}，与 {rival} 并列。它在语料中先出现，所以合并为 {piece}。</translation></message>
<message><source>There is nothing to merge: no word has a pair that may join. WordPiece, for one, makes each Chinese character a word, unless its options say otherwise.</source><translation>没有可以合并的内容：没有哪个词里有能合并的符号对。例如 WordPiece 会把每个汉字当作一个词，除非在选项里更改。</translation></message>
<message><source>At the start, the corpus is {count:,} single symbols. Each step joins one pair of neighbours.</source><translation>开始时，语料是 {count:,} 个单独的符号。每一步合并一对相邻符号。</translation></message>
<message><source>{language} is worst off, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, more than any other pair, so it becomes {piece}.</source><translation>{language} 的词元最多，有 {tokens:,} 个。在它的语料中，{pair} 出现 {count:,} 次，多于其他任何一对，因此合并为 {piece}。</translation></message>
<message><source>{language} is worst off, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, and sorts last among the tied pairs, so it becomes {piece}.</source><translation>{language} 的词元最多，有 {tokens:,} 个。在它的语料中，{pair} 出现 {count:,} 次，在并列的各对中排序最后，因此合并为 {piece}。</translation></message>
<message><source>{other} has no pair left, so the merge goes to {language}, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, more than any other pair, so it becomes {piece}.</source><translation>{other} 已没有可合并的符号对，所以这次合并归 {language}，它有 {tokens:,} 个词元。在它的语料中，{pair} 出现 {count:,} 次，多于其他任何一对，因此合并为 {piece}。</translation></message>
<message><source>{other} has no pair left, so the merge goes to {language}, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, and sorts last among the tied pairs, so it becomes {piece}.</source><translation>{other} 已没有可合并的符号对，所以这次合并归 {language}，它有 {tokens:,} 个词元。在它的语料中，{pair} 出现 {count:,} 次，在并列的各对中排序最后，因此合并为 {piece}。</translation></message>
<message><source>All {size:,} pieces fit the chosen size, so training drops none. The steps show what a smaller size would drop.</source><translation>所选大小容得下全部 {size:,} 个片段，训练不会删去任何片段。以下各步展示词表更小时会删去什么。</translation></message>
<message><source>At the start there are {size:,} pieces, far too many. Each step drops the pieces whose removal raises the loss least.</source><translation>开始时有 {size:,} 个片段，多得用不完。每一步删去使损失增加最少的片段。</translation></message>
<message><source>The {count:,} pieces whose removal raises the loss least are dropped. {size:,} remain.</source><translation>删去使损失增加最少的 {count:,} 个片段，还剩 {size:,} 个。</translation></message>
<message><source>Dropping {piece} adds {cost:.4g} to the loss. Others tie with it, and the rarest, then the longest, goes first.</source><translation>删去 {piece} 使损失增加 {cost:.4g}。另有片段与它并列，此时先删最罕见的，再看谁最长。</translation></message>
<message><source>Dropping {piece} adds {cost:.4g} to the loss, less than any other piece, so it goes.</source><translation>删去 {piece} 使损失增加 {cost:.4g}，比删去其他片段都少，所以删它。</translation></message>
<message><source>From this step on, pairs may cross spaces. {step}</source><translation>从这一步起，符号对可以跨越空格。{step}</translation></message>
<message><source>The vocabulary has no piece for this text, so it becomes {piece}.</source><translation>词表中没有对应这段文本的片段，所以它变成 {piece}。</translation></message>
<message><source>{piece} is a special token. It is matched whole, before the rest of the text is encoded.</source><translation>{piece} 是特殊词元，在切分之前就被整体匹配。</translation></message>
<message><source>{piece} is looked up whole. This tokenizer has no intermediate steps to show.</source><translation>{piece} 是整体查表得到的。这个分词器的文件里没有中间步骤。</translation></message>
<message><source>{piece} is built by merges, the earliest learned first. They end when no learned merge fits any pair of neighbours in the word.</source><translation>{piece} 由合并得来，先学到的先合并，直到词中没有哪对相邻符号还能合并。</translation></message>
<message><source>{piece} is in the vocabulary as a whole word, and no merge leads to it.</source><translation>{piece} 作为整词收在词表里，没有合并能得到它。</translation></message>
<message><source>The vocabulary lacks this character, so it is encoded as bytes such as {piece}.</source><translation>词表中没有这个字符，所以用 {piece} 这样的字节拼出。</translation></message>
<message><source>{piece} is an initial symbol. No learned merge joins it to a neighbour in its word.</source><translation>{piece} 是初始符号。没有学到能把它与词中邻居连起来的合并。</translation></message>
<message><source>A word of over {most} characters is not tried, and is unknown as a whole.</source><translation>超过 {most} 个字符的词不作尝试，整个算作未知。</translation></message>
<message><source>Not even {piece} is in the vocabulary, so all of {word} is unknown.</source><translation>连 {piece} 都不在词表里，所以整个 {word} 都是未知的。</translation></message>
<message><source>From the start of {word}, the longest piece that fits is taken, and then the same for the rest.</source><translation>从 {word} 的开头取能匹配的最长片段，剩下的部分照此继续。</translation></message>
<message><source>The vocabulary lacks a character of {word}, which is encoded as bytes. The rest takes its most probable segmentation.</source><translation>{word} 中有字符不在词表里，改用字节拼出。其余部分取概率最大的切法。</translation></message>
<message><source>{pieces} is the only segmentation of {word} with this vocabulary.</source><translation>用这份词表拼出 {word}，只有 {pieces} 一种切法。</translation></message>
<message><source>{pieces} ties for the most probable segmentation of {word}. On a tie, the longer last piece wins.</source><translation>{pieces} 是 {word} 并列最可能的切法之一。并列时，最后一个片段较长者胜出。</translation></message>
<message><source>{pieces} is the most probable segmentation of {word}, over a million times as probable as the next.</source><translation>{pieces} 是 {word} 最可能的切法，概率是第二名的一百万倍以上。</translation></message>
<message><source>{pieces} is the most probable segmentation of {word}, about {times} times as probable as the next.</source><translation>{pieces} 是 {word} 最可能的切法，概率约为第二名的 {times} 倍。</translation></message>
<message><source>The name {name} implies no format. Choose one of {known}.</source><translation>从名字 {name} 看不出格式。请从 {known} 中选择。</translation></message>
<message><source>There is no format called {name!r}. Choose one of {known}.</source><translation>没有名为 {name!r} 的格式。请从 {known} 中选择。</translation></message>
<message><source>This tokenizer cannot be exported as {format}. {reason}</source><translation>这个分词器不能导出为 {format}。{reason}</translation></message>
<message><source>This format keeps the special tokens, but not these roles: {names}.</source><translation>此格式保留特殊词元，但不保存这些角色：{names}。</translation></message>
<message><source>This format leaves out these settings: {names}.</source><translation>此格式不保存这些设置：{names}。</translation></message>
<message><source>This format holds one name for each id, so it leaves out {names}.</source><translation>此格式的每个 ID 只能有一个名称，因此不包含 {names}。</translation></message>
<message><source>{path} is a folder, and this format is a file. Add a file name, such as {name}.</source><translation>{path} 是文件夹，而这种格式是单个文件。请加上文件名，例如 {name}。</translation></message>
<message><source>A table is for reading. No library runs it, so there was nothing to verify.</source><translation>表格只供阅读，没有库运行它，所以无需验证。</translation></message>
<message><source>The tokenizer_config.json beside it was not changed, and may override it. To replace both, export to the folder as transformers.</source><translation>同一文件夹中的 tokenizer_config.json 未改动，可能会覆盖它的设置。要同时替换两者，请以 transformers 格式导出到该文件夹。</translation></message>
<message><source>This is a tokenizer.json despite its name. For mistral-common, choose the format tekken.</source><translation>文件虽然叫这个名字，实际是 tokenizer.json 格式。要用于 mistral-common，请选择 tekken 格式。</translation></message>
<message><source>Outdated files were renamed to {names}.</source><translation>过时的文件已重命名为 {names}。</translation></message>
<message><source>tokstudio does not know the rules that transformers has for {name}, and read the files without them. The ids may differ from the model's.</source><translation>tokstudio 不了解 transformers 对 {name} 的规则，读取文件时没有使用这些规则。ID 可能与模型的不同。</translation></message>
<message><source>Nothing says how text is split for {name}, so GPT-2's or BERT's rules were used. Put the model's tokenizer_config.json and config.json beside it.</source><translation>没有文件说明 {name} 如何切分文本，因此使用了 GPT-2 或 BERT 的规则。请把模型的 tokenizer_config.json 和 config.json 放在它旁边。</translation></message>
<message><source>The added token {name} does not get the id that the folder lists for it.</source><translation>添加的词元 {name} 没有得到文件夹为它列出的 ID。</translation></message>
<message><source>The language {name} is left out of the tokens that start a text. Give its code.</source><translation>文本开头的词元中未包含语言 {name}。请提供它的语言代码。</translation></message>
<message><source>This GGUF file does not say how text is split, so llama.cpp's pattern “{name}” was used. The ids are llama.cpp's, and may differ from the model's.</source><translation>此 GGUF 文件未说明如何切分文本，因此使用了 llama.cpp 的“{name}”模式。ID 与 llama.cpp 一致，但可能与模型的不同。</translation></message>
<message><source>llama.cpp only approximates the pattern {name}. The ids are llama.cpp's, and differ from the model's in text with combining marks, such as Hindi.</source><translation>llama.cpp 对 {name} 模式只是近似。ID 与 llama.cpp 一致，但在印地语等含组合符号的文本上与模型的不同。</translation></message>
<message><source>This {name} vocabulary is run with BERT's normalizer. llama.cpp has its own, and gives other ids for Korean and for some combining marks.</source><translation>此 {name} 词表按 BERT 的规则规范化。llama.cpp 有自己的规则，对韩语和部分组合符号会给出不同的 ID。</translation></message>
<message><source>These files cannot hold the settings of this tokenizer's added tokens.</source><translation>这些文件无法保存此分词器附加词元的设置。</translation></message>
<message><source>GGUF vocabulary</source><translation>GGUF 词表</translation></message>
<message><source>Nothing was written: {name} holds a model's weights, which the export would destroy. Choose another name.</source><translation>未写入任何内容：{name} 含有模型权重，导出会将其毁掉。请换一个名称。</translation></message>
<message><source>To verify it in llama.cpp, put llama-tokenize on the PATH.</source><translation>要在 llama.cpp 中验证，请把 llama-tokenize 加入 PATH。</translation></message>
<message><source>It has no eos_token, so llama.cpp would stop generating at a default id. Set one.</source><translation>它没有 eos_token，llama.cpp 会在一个默认 ID 处停止生成。请设置一个。</translation></message>
<message><source>Where two splits have the same score, as in a long run of dashes, llama.cpp may put the same pieces in another order.</source><translation>两种切分得分相同时（例如一长串连字符），llama.cpp 给出的片段相同，但顺序可能不同。</translation></message>
<message><source>It has no token for {count} of the bytes. llama.cpp drops such a byte too, but may then give other ids for the rest of its word.</source><translation>有 {count} 个字节没有对应的词元。llama.cpp 同样会丢弃这类字节，但对该词的其余部分可能给出不同的 ID。</translation></message>
<message><source>To keep this tokenizer, export it as {name}.</source><translation>若要保留此分词器，请导出为 {name}。</translation></message>
<message><source>llama.cpp gives other ids for WordPiece, as it has its own rules for case, accents and Korean. For GGUF, train with the algorithm byte-bpe.</source><translation>llama.cpp 对大小写、重音符号和韩文有自己的规则，对 WordPiece 会给出不同的 ID。若需要 GGUF，请用 byte-bpe 算法训练。</translation></message>
<message><source>llama.cpp gives other ids for this Unigram, as it has no byte fallback, and its own rules for spaces and ties. For GGUF, train with the algorithm sentencepiece-bpe.</source><translation>llama.cpp 的 Unigram 没有字节回退，对空格和同分也有自己的规则，会给出不同的 ID。若需要 GGUF，请用 sentencepiece-bpe 算法训练。</translation></message>
<message><source>llama.cpp would give other ids for this kind of model. For GGUF, train with the algorithm byte-bpe or sentencepiece-bpe.</source><translation>llama.cpp 对这类模型会给出不同的 ID。若需要 GGUF，请用 byte-bpe 或 sentencepiece-bpe 算法训练。</translation></message>
<message><source>llama.cpp would not lower-case or normalize text as this tokenizer does. For GGUF, train without lowercase and normalization.</source><translation>llama.cpp 不会像此分词器那样转小写或规范化文本。若需要 GGUF，请在训练时不转小写、不做规范化。</translation></message>
<message><source>llama.cpp would split text differently: it has only built-in patterns, and approximates gpt-4o and tekken. For GGUF, train with the split gpt-4, gpt-2, qwen or multilingual and that split's own rule for digits.</source><translation>llama.cpp 的切分方式会不同：它只有内置的模式，对 gpt-4o 和 tekken 也只是近似。要导出 GGUF，请用预切分 gpt-4、gpt-2、qwen 或 multilingual 及其自带的数字规则训练。</translation></message>
<message><source>GGUF cannot say that {name} takes the spaces beside it, or stands only as a whole word. Export as huggingface.</source><translation>GGUF 无法表示 {name} 会吸收两旁的空格或只按整词匹配。请导出为 huggingface。</translation></message>
<message><source>llama.cpp has a rule of its own for a token named {name}, and would read it differently. Export as huggingface, or give the token another name.</source><translation>llama.cpp 对名为 {name} 的词元有自己的规则，读法会不同。请导出为 huggingface，或给该词元换个名称。</translation></message>
<message><source>llama.cpp can add only the {role} there, and this tokenizer adds other tokens. Set {role} to the token that is added, or switch {flag} off.</source><translation>llama.cpp 在该位置只能添加 {role}，而此分词器添加的是其他词元。请把 {role} 设为所添加的词元，或关闭 {flag}。</translation></message>
<message><source>This GGUF file holds no tokenizer. Open the model itself, or the first part of a split one.</source><translation>此 GGUF 文件不含分词器。请打开模型本身，或分片模型的第一个分片。</translation></message>
<message><source>This GGUF file's {key} is {name!r}, which tokstudio does not know. Open the model's tokenizer.json instead.</source><translation>此 GGUF 文件的 {key} 是 {name!r}，tokstudio 无法识别。请改为打开模型的 tokenizer.json。</translation></message>
<message><source>tokstudio would not give llama.cpp's ids for this GGUF file. Open the model's tokenizer.json instead.</source><translation>对此 GGUF 文件，tokstudio 无法给出与 llama.cpp 相同的 ID。请改为打开模型的 tokenizer.json。</translation></message>
<message><source>Hugging Face tokenizer.json</source><translation>Hugging Face tokenizer.json</translation></message>
<message><source>But tokenizers does not decode {names} to itself, as it reads accented letters as bytes. Use ASCII names.</source><translation>但 tokenizers 无法把 {names} 原样解码，因为它把带重音的字母当作字节。请改用 ASCII 名称。</translation></message>
<message><source>Folder of vocab.json and merges.txt</source><translation>含 vocab.json 和 merges.txt 的文件夹</translation></message>
<message><source>These files hold only BPE.</source><translation>这些文件只能存放 BPE。</translation></message>
<message><source>A merge holds a line end or starts with #version, and would be misread as a line.</source><translation>有合并含换行或以 #version 开头，按行读取时会被读错。</translation></message>
<message><source>vocab.txt</source><translation>vocab.txt</translation></message>
<message><source>This file holds only WordPiece.</source><translation>这种文件只能存放 WordPiece。</translation></message>
<message><source>A special token holds a line end or ends in a space, and would be misread as a line.</source><translation>有特殊词元含换行或以空格结尾，按行读取时会被读错。</translation></message>
<message><source>The list of merges is cut off, or is another vocabulary's: {count:,} pieces have no merge. Fetch or export both files again.</source><translation>合并表被截断，或属于另一份词表：有 {count:,} 个片段没有对应的合并。请重新获取或导出这两个文件。</translation></message>
<message><source>{name} is half of a tokenizer. Put its {other} in the same folder.</source><translation>{name} 只是分词器的一半。请把它的 {other} 放进同一个文件夹。</translation></message>
<message><source>The library cannot split by dictionary.</source><translation>该库不能按词典切分。</translation></message>
<message><source>Where two splits are equally probable, tokenizers chooses differently from the textbook form of Unigram. Export the pieces as a table (.csv), or train without the textbook form.</source><translation>两种切分的概率相同时，tokenizers 的选择与 Unigram 的教科书形式不同。请把片段导出为表格（.csv），或不用教科书形式训练。</translation></message>
<message><source>Only sentencepiece gives this file's ids. To convert it as transformers does, load its folder with its tokenizer_config.json.</source><translation>只有 sentencepiece 能给出此文件的 ID。若要按 transformers 的方式转换，请加载它所在的文件夹，其中需有 tokenizer_config.json。</translation></message>
<message><source>tokenizers would normalize text by slightly different rules than sentencepiece.</source><translation>tokenizers 规范化文本的规则与 sentencepiece 略有不同。</translation></message>
<message><source>tokenizers adds scores in 64 bits and sentencepiece in 32, so near ties would differ.</source><translation>tokenizers 用 64 位累加分数，sentencepiece 用 32 位，分数接近时结果会不同。</translation></message>
<message><source>{name} is over {limit} MB, too large for a tokenizer. Are these the model's weights?</source><translation>{name} 超过 {limit} MB，对分词器来说太大了。这是模型的权重吗？</translation></message>
<message><source>{name} is not UTF-8 text, nor a SentencePiece model. It is cut off, was saved in another encoding, or is no tokenizer.</source><translation>{name} 既不是 UTF-8 文本，也不是 SentencePiece 模型。它可能被截断、用了别的编码，或者不是分词器。</translation></message>
<message><source>{name} was written by a newer tokstudio. Upgrade to open it.</source><translation>{name} 由更新版本的 tokstudio 写成。请升级后再打开。</translation></message>
<message><source>An unexpected error stopped the reading of {name}: {kind}: {reason}</source><translation>读取 {name} 时发生意外错误：{kind}：{reason}</translation></message>
<message><source>{name} is cut off, damaged or no tokenizer ({reason}). Fetch or export it again.</source><translation>{name} 被截断、已损坏或不是分词器（{reason}）。请重新获取或导出。</translation></message>
<message><source>{name} is neither a tokenizer.json, a SentencePiece model, tiktoken ranks, a tekken.json, a GGUF file, a vocab.json nor a vocab.txt.</source><translation>{name} 不是 tokenizer.json、SentencePiece 模型、tiktoken 序号表、tekken.json、GGUF 文件、vocab.json 或 vocab.txt。</translation></message>
<message><source>{name} is a web page, not a tokenizer. Download the raw file.</source><translation>{name} 是网页，不是分词器。请下载原始文件。</translation></message>
<message><source>{name} is a Git LFS pointer, not the file itself. Run git lfs pull.</source><translation>{name} 是 Git LFS 指针，不是文件本身。请运行 git lfs pull。</translation></message>
<message><source>{name} is a table of pieces, which does not say how to encode text. To load it, export as huggingface.</source><translation>{name} 是片段表，没有说明如何编码文本。要加载它，请导出为 huggingface 格式。</translation></message>
<message><source>{name} holds only the settings of a vocabulary. Open the vocabulary beside it.</source><translation>{name} 只含词表的设置。请打开它旁边的词表。</translation></message>
<message><source>{path} holds no tokenizer file, such as tokenizer.json. Choose one that does.</source><translation>{path} 中没有 tokenizer.json 之类的分词器文件。请换一个文件夹。</translation></message>
<message><source>The folder keeps its chat template, as this tokenizer has none.</source><translation>此分词器没有对话模板，因此保留了文件夹原有的模板。</translation></message>
<message><source>The model's weights, config.json and generation_config.json were not changed. Update their size and token ids to match.</source><translation>模型权重、config.json 和 generation_config.json 未改动。请相应更新其中的大小和词元 ID。</translation></message>
<message><source>SentencePiece model</source><translation>SentencePiece 模型</translation></message>
<message><source>It holds only SentencePiece BPE, and Unigram that is not in the textbook form.</source><translation>它只能存放 SentencePiece BPE 和非教科书形式的 Unigram。</translation></message>
<message><source>sentencepiece would lower-case or normalize text by other rules.</source><translation>sentencepiece 会按别的规则转小写或规范化文本。</translation></message>
<message><source>sentencepiece has no pre-tokenizer, and would split text differently.</source><translation>sentencepiece 没有预分词器，切分结果会不同。</translation></message>
<message><source>Table of pieces</source><translation>片段表</translation></message>
<message><source>Mistral tekken.json</source><translation>Mistral tekken.json</translation></message>
<message><source>mistral-common encodes with tiktoken. {reason}</source><translation>mistral-common 使用 tiktoken 编码。{reason}</translation></message>
<message><source>tekken.json needs the 256 bytes in order before the other pieces, and no unused id. Export as tiktoken or huggingface instead.</source><translation>tekken.json 要求 256 个字节按顺序排在其他片段之前，且不能有未使用的 ID。请改为导出 tiktoken 或 huggingface 格式。</translation></message>
<message><source>tekken.json needs every special token before the bytes, and moving them would change the ids. Export as tiktoken or huggingface instead.</source><translation>tekken.json 要求所有特殊词元排在字节之前，而移动它们会改变 ID。请改为导出 tiktoken 或 huggingface 格式。</translation></message>
<message><source>tekken.json needs every special token before the bytes. Train with “Special tokens first” (--special-tokens-first), and add or reserve none afterwards.</source><translation>tekken.json 要求所有特殊词元排在字节之前。请在训练时开启“特殊词元排在最前”（--special-tokens-first），之后不要再添加或预留特殊词元。</translation></message>
<message><source>The file says version {version}, from which mistral-common takes its chat format.</source><translation>文件标明的版本是 {version}，mistral-common 据此决定对话格式。</translation></message>
<message><source>tiktoken ranks</source><translation>tiktoken 序号表</translation></message>
<message><source>{name} holds only ranks. Say which pattern splits its text ({known}, or a regular expression), or keep {beside} in the same folder.</source><translation>{name} 只有序号表。请指明它的预切分规则（{known} 或正则表达式），或把 {beside} 放在同一个文件夹。</translation></message>
<message><source>tiktoken could read the special token {longer} as {shorter}. Rename one of them.</source><translation>tiktoken 可能把特殊词元 {longer} 读成 {shorter}。请给其中一个改名。</translation></message>
<message><source>tiktoken holds only byte-level BPE.</source><translation>tiktoken 只能存放字节级 BPE。</translation></message>
<message><source>tiktoken cannot lower-case or normalize text.</source><translation>tiktoken 不能转小写或规范化文本。</translation></message>
<message><source>tiktoken would drop the text between the matches of your own pattern, or split it differently.</source><translation>tiktoken 会丢掉自定义正则各匹配之间的文本，或切分得不同。</translation></message>
<message><source>tiktoken needs all 256 bytes, and this tokenizer lacks some.</source><translation>tiktoken 需要全部 256 个字节，而这个分词器缺少一些。</translation></message>
<message><source>tiktoken merges in the order of the ids, and this tokenizer does not.</source><translation>tiktoken 按 ID 的顺序合并，而这个分词器不是。</translation></message>
<message><source>Folder for transformers</source><translation>供 transformers 使用的文件夹</translation></message>
<message><source>Its tokenizer_class is {new} in place of {old}, so that tokenizer.json runs as it is.</source><translation>tokenizer_class 由 {old} 改为 {new}，以便按原样运行 tokenizer.json。</translation></message>
<message><source>Nothing was written: {library} cannot run the export ({reason}). Try another format.</source><translation>没有写入任何文件：{library} 无法运行导出结果（{reason}）。请换一种格式。</translation></message>
<message><source>{library} itself was not run.</source><translation>未运行 {library} 本身。</translation></message>
<message><source>Nothing was written: {library} adds other tokens around a text. Try another format.</source><translation>未写入任何文件：{library} 在文本前后添加的词元不同。请尝试其他格式。</translation></message>
<message><source>Its added BOS and EOS are the same in {library}.</source><translation>{library} 添加的 BOS 和 EOS 相同。</translation></message>
<message><source>Nothing was written: {library} gives other ids for “{text}”. Try another format.</source><translation>未写入任何文件：{library} 对“{text}”给出了不同的 ID。请换一种格式。</translation></message>
<message><source>Verified: {library} loads it and gives the same ids, on {texts:,} texts with {tokens:,} tokens.</source><translation>已验证：{library} 能加载它，并在 {texts:,} 段文本、{tokens:,} 个词元上给出相同的 ID。</translation></message>
<message><source>But it decodes “{text}” to another text.</source><translation>但它把“{text}”解码成了不同的文本。</translation></message>
<message><source>It decodes them to the same text, special tokens aside.</source><translation>除特殊词元外，解码出的文本也相同。</translation></message>
<message><source>Nothing was written: when it is read back, the export has another {names}. Try another format.</source><translation>未写入任何文件：重新读取后，导出结果的 {names} 不同。请尝试其他格式。</translation></message>
<message><source>Read back by tokstudio, it has the same {names}.</source><translation>经 tokstudio 重新读取，{names} 相同。</translation></message>
<message><source>Nothing was written: the config.json in this folder makes transformers use that model's own rules, which give other ids. Choose another folder.</source><translation>未写入任何文件：此文件夹中的 config.json 会让 transformers 使用该模型自己的规则，得到的 ID 不同。请选择其他文件夹。</translation></message>
<message><source>{size:,.0f} pieces</source><translation>{size:,.0f} 个片段</translation></message>
<message><source>≠ Spacing</source><translation>≠ 空白</translation></message>
<message><source>across spaces after {size:,}</source><translation>{size:,} 之后跨越空格</translation></message>
<message><source>Out of date</source><translation>已过期</translation></message>
<message><source>Transition</source><translation>过渡点</translation></message>
<message><source>Added here: {pieces}</source><translation>此处加入：{pieces}</translation></message>
<message><source>Chinese words lead from {size:,}</source><translation>中文词语从 {size:,} 起多于单字</translation></message>
<message><source>Transition at {size:,}</source><translation>过渡点：{size:,}</translation></message>
<message><source>Compression on unseen text</source><translation>未见文本上的压缩率</translation></message>
<message><source>◉ best   ○ not exact</source><translation>◉ 最佳   ○ 非无损</translation></message>
<message><source>No results yet.</source><translation>暂无结果。</translation></message>
<message><source>Not counted: {parts}</source><translation>未计入：{parts}</translation></message>
<message><source>Chat template</source><translation>对话模板</translation></message>
<message><source>Load Template…</source><translation>加载模板…</translation></message>
<message><source>Tokens of {name}</source><translation>{name} 的词元</translation></message>
<message><source>Estimate</source><translation>估计值</translation></message>
<message><source>Your template</source><translation>自选模板</translation></message>
<message><source>{count} selected</source><translation>已选 {count}</translation></message>
<message><source>{count} token</source><translation>{count} 个词元</translation></message>
<message><source>{count:,} tokens</source><translation>{count:,} 个词元</translation></message>
<message><source>Remove Loaded Template</source><translation>移除已加载的模板</translation></message>
<message><source>A request over {size} MB is edited as JSON.</source><translation>超过 {size} MB 的请求请以 JSON 形式编辑。</translation></message>
<message><source>This request has no list of messages to show. Edit it as JSON.</source><translation>此请求没有可显示的消息列表，请以 JSON 形式编辑。</translation></message>
<message><source>A request of over {count} messages is edited as JSON.</source><translation>超过 {count} 条消息的请求请以 JSON 形式编辑。</translation></message>
<message><source>Add a model to count this chat.</source><translation>添加模型后即可为这段对话计数。</translation></message>
<message><source>{count:,} overhead</source><translation>开销 {count:,}</translation></message>
<message><source>{count:,} overhead, {hidden:,} hidden</source><translation>开销 {count:,}，其中 {hidden:,} 不可见</translation></message>
<message><source>{count:,} content</source><translation>内容 {count:,}</translation></message>
<message><source>Overhead is what the chat format adds. Its tokens have a dashed outline.</source><translation>开销是对话格式添加的部分，其词元以虚线框显示。</translation></message>
<message><source>OpenAI says how many tokens it adds, but not which, so those are hidden.</source><translation>OpenAI 只公布添加的词元数量，不公布具体词元，因此它们不可见。</translation></message>
<message><source>Also in the JSON: {names}</source><translation>JSON 中还有：{names}</translation></message>
<message><source>Role</source><translation>角色</translation></message>
<message><source>Move message up</source><translation>上移消息</translation></message>
<message><source>Move message down</source><translation>下移消息</translation></message>
<message><source>Remove message</source><translation>移除消息</translation></message>
<message><source>System prompt</source><translation>系统提示词</translation></message>
<message><source>Message {number}</source><translation>第 {number} 条消息</translation></message>
<message><source>Add Message</source><translation>添加消息</translation></message>
<message><source>Type a message, or paste a whole request as JSON.</source><translation>输入消息，或粘贴完整的 JSON 请求。</translation></message>
<message><source>message {number}</source><translation>第 {number} 条消息</translation></message>
<message><source>This looks like a chat request.</source><translation>这看起来是一个对话请求。</translation></message>
<message><source>Count as a chat</source><translation>按对话计数</translation></message>
<message><source>Request as JSON</source><translation>JSON 形式的请求</translation></message>
<message><source>Paste a request in the OpenAI or Anthropic shape, or drop its file.</source><translation>粘贴 OpenAI 或 Anthropic 格式的请求，或拖入请求文件。</translation></message>
<message><source>Messages</source><translation>消息</translation></message>
<message><source>Open…</source><translation>打开…</translation></message>
<message><source>Go to Line</source><translation>转到该行</translation></message>
<message><source>Add the generation prompt</source><translation>添加生成提示</translation></message>
<message><source>The tokens that open the assistant's reply.</source><translation>标志助手回复开始的词元。</translation></message>
<message><source>Chat</source><translation>对话</translation></message>
<message><source>Open Request</source><translation>打开请求</translation></message>
<message><source>Only their tokenizers are downloaded, once. None of your text is sent.</source><translation>只下载它们的分词器，且只下载一次。不会发送你的任何文本。</translation></message>
<message><source>Add models</source><translation>添加模型</translation></message>
<message><source>Name</source><translation>名称</translation></message>
<message><source>Search, or type an OpenAI model, owner/model on Hugging Face, or a path</source><translation>搜索，或输入 OpenAI 模型名、Hugging Face 上的 owner/model、文件路径</translation></message>
<message><source>Hide the tokenizers that were trained on the sample</source><translation>隐藏用示例语料训练的分词器</translation></message>
<message><source>None, or an address such as https://hf-mirror.com</source><translation>留空，或填 https://hf-mirror.com 这样的地址</translation></message>
<message><source>Hub mirror</source><translation>Hub 镜像</translation></message>
<message><source>Send my Hugging Face token to this mirror</source><translation>将我的 Hugging Face 访问令牌发送给此镜像</translation></message>
<message><source>Add</source><translation>添加</translation></message>
<message><source>Open files…</source><translation>打开文件…</translation></message>
<message><source>Open a folder…</source><translation>打开文件夹…</translation></message>
<message><source>Click the models to add, or check them with Space.</source><translation>点击要添加的模型，或按空格键勾选。</translation></message>
<message><source>To add: {names}</source><translation>将添加：{names}</translation></message>
<message><source>Add {count} models</source><translation>添加 {count} 个模型</translation></message>
<message><source>Open a Tokenizer</source><translation>打开分词器</translation></message>
<message><source>The probability of a segmentation is the product of the probabilities of its pieces.</source><translation>一种切法的概率，是其中各片段概率的乘积。</translation></message>
<message><source>The most probable segmentations</source><translation>最可能的切法</translation></message>
<message><source>Segmentation</source><translation>切法</translation></message>
<message><source>Probability</source><translation>概率</translation></message>
<message><source>Of the best</source><translation>相对最佳</translation></message>
<message><source>Load Chat Template</source><translation>加载对话模板</translation></message>
<message><source>Copy as Command</source><translation>复制为命令</translation></message>
<message><source>Copy as Python</source><translation>复制为 Python 代码</translation></message>
<message><source>Copied the Python code.</source><translation>已复制 Python 代码。</translation></message>
<message><source>Copied the command.</source><translation>已复制命令。</translation></message>
<message><source>Copied the command, for PowerShell.</source><translation>已复制适用于 PowerShell 的命令。</translation></message>
<message><source>It repeats the earlier training, not the corpus and options as they are now.</source><translation>它重现的是之前的训练，而不是当前的语料和选项。</translation></message>
<message><source>{notice}

{details}</source><translation>{notice}

{details}</translation></message>
<message><source>Save the Corpus Text</source><translation>保存语料文本</translation></message>
<message><source>The text in the corpus editor must be in a file for the call to read it. Save it now?</source><translation>语料编辑器中的文本须存为文件，命令或代码才能读取。现在保存吗？</translation></message>
<message><source>Decode ids</source><translation>解码 ID</translation></message>
<message><source>Paste a list of ids, with commas or spaces between them.</source><translation>粘贴一串 ID，用逗号或空格隔开。</translation></message>
<message><source>IDs</source><translation>ID</translation></message>
<message><source>Use as the text</source><translation>用作文本</translation></message>
<message><source>Add a tokenizer first.</source><translation>请先添加分词器。</translation></message>
<message><source>Exported</source><translation>已导出</translation></message>
<message><source>To load it in Python</source><translation>在 Python 中加载</translation></message>
<message><source>Add a tokenizer first</source><translation>请先添加分词器</translation></message>
<message><source>Special Tokens and Chat Template…</source><translation>特殊词元与对话模板…</translation></message>
<message><source>Export</source><translation>导出</translation></message>
<message><source>Export to a Folder</source><translation>导出到文件夹</translation></message>
<message><source>{name} is not yet trained on the corpus and options as they are now. Export its earlier vocabulary all the same?</source><translation>{name} 还没有按当前的语料和选项训练。仍要导出它先前的词表吗？</translation></message>
<message><source>{folder} has a different chat template. Replace it?</source><translation>{folder} 中已有不同的对话模板。要替换吗？</translation></message>
<message><source>Exported {size:,} pieces to {files}</source><translation>已把 {size:,} 个片段导出到 {files}</translation></message>
<message><source>Exporting and verifying…</source><translation>正在导出并验证…</translation></message>
<message><source>Guide</source><translation>使用指南</translation></message>
<message><source>Count a prompt or a folder</source><translation>为提示词或文件夹计数</translation></message>
<message><source>Compare models</source><translation>对比模型</translation></message>
<message><source>Learn an algorithm</source><translation>学习一种算法</translation></message>
<message><source>Choose a tokenizer</source><translation>选择分词器</translation></message>
<message><source>Train and ship a tokenizer</source><translation>训练并发布分词器</translation></message>
<message><source>Add a language, or shrink a vocabulary</source><translation>添加语言或缩减词表</translation></message>
<message><source>Prepare a data set</source><translation>准备数据集</translation></message>
<message><source>Algorithms</source><translation>算法（英文）</translation></message>
<message><source>Formats</source><translation>格式（英文）</translation></message>
<message><source>Command line and API</source><translation>命令行与 API（英文）</translation></message>
<message><source>Performance</source><translation>性能（英文）</translation></message>
<message><source>Manual</source><translation>手册</translation></message>
<message><source>Contents</source><translation>目录</translation></message>
<message><source>.md</source><translation>.zh-CN.md</translation></message>
<message><source>The tokenizers are as you left them. The files are needed only to train again.</source><translation>分词器都保持原样。只有重新训练时才需要这些文件。</translation></message>
<message><source>Some corpus files are missing or have changed</source><translation>部分语料文件缺失或已改动</translation></message>
<message><source>Missing</source><translation>缺失</translation></message>
<message><source>Changed</source><translation>已改动</translation></message>
<message><source>Moved</source><translation>已移动</translation></message>
<message><source>Corpus files</source><translation>语料文件</translation></message>
<message><source>File</source><translation>文件</translation></message>
<message><source>State</source><translation>状态</translation></message>
<message><source>Folder</source><translation>文件夹</translation></message>
<message><source>Find the files…</source><translation>查找文件…</translation></message>
<message><source>Models</source><translation>模型</translation></message>
<message><source>Model</source><translation>模型</translation></message>
<message><source>From</source><translation>来源</translation></message>
<message><source>Same tokenizer as</source><translation>分词器相同的模型</translation></message>
<message><source>Chosen</source><translation>已选</translation></message>
<message><source>As typed</source><translation>按输入的名称</translation></message>
<message><source>Needs your login</source><translation>需要登录</translation></message>
<message><source>Downloaded</source><translation>已下载</translation></message>
<message><source>{name}, except special tokens</source><translation>{name}（特殊词元除外）</translation></message>
<message><source>The tokens are still this tokenizer's, so choose a model that uses it.</source><translation>词元数仍由这个分词器算出，请选择使用它的模型。</translation></message>
<message><source>Priced model for {name}</source><translation>{name} 的计价模型</translation></message>
<message><source>Search by model or provider</source><translation>按模型或服务商搜索</translation></message>
<message><source>Use this model</source><translation>使用此模型</translation></message>
<message><source>No priced model</source><translation>不用计价模型</translation></message>
<message><source>Clear my figures</source><translation>清除我填的数值</translation></message>
<message><source>Provider</source><translation>服务商</translation></message>
<message><source>$ per 1M</source><translation>美元/百万</translation></message>
<message><source>Context</source><translation>上下文</translation></message>
<message><source>No listed model matches. You can type a price in the Cost table instead.</source><translation>价格表中没有匹配的模型。可以直接在费用表中填入价格。</translation></message>
<message><source>The first {shown} of {count:,} models. Search to find the others.</source><translation>共 {count:,} 个模型，这里是前 {shown} 个。其余的请搜索。</translation></message>
<message><source>The figures that you typed apply until you clear them.</source><translation>清除之前，以你填的数值为准。</translation></message>
<message><source>Retired</source><translation>已停用</translation></message>
<message><source>Default</source><translation>默认</translation></message>
<message><source>Unknown</source><translation>未知</translation></message>
<message><source>${price:f} per 1M for requests over {tokens:,} tokens</source><translation>请求超过 {tokens:,} 个词元时，每百万 ${price:f}</translation></message>
<message><source>Decoded text</source><translation>解码后的文本</translation></message>
<message><source>Decoding the tokens gives this text back.</source><translation>解码这些词元能还原这段文本。</translation></message>
<message><source>What differs after decoding the tokens is underlined.</source><translation>解码后不同的地方加了下划线。</translation></message>
<message><source>The text is long, so only a part is shown.</source><translation>文本较长，只显示一部分。</translation></message>
<message><source>Original</source><translation>原文</translation></message>
<message><source>Decoded</source><translation>解码结果</translation></message>
<message><source>Writes the ids that {name} gives. Each record or plain file is one document, which the separator follows. Weights, shares and sampling apply only to training.</source><translation>写出 {name} 给出的 ID。每条记录或每个纯文本文件是一篇文档，其后写入分隔词元。权重、占比和抽样只用于训练。</translation></message>
<message><source>Tokenize a Corpus</source><translation>对语料分词</translation></message>
<message><source>Progress</source><translation>进度</translation></message>
<message><source>Tokenize</source><translation>分词</translation></message>
<message><source>Close</source><translation>关闭</translation></message>
<message><source>{name} is out of date, so its earlier vocabulary is used.</source><translation>{name} 已过期，将使用它先前的词表。</translation></message>
<message><source>Stopped. Run the same job again to resume it.</source><translation>已停止。再次运行同一任务即可继续。</translation></message>
<message><source>Stop</source><translation>停止</translation></message>
<message><source>Resume</source><translation>继续</translation></message>
<message><source>Preparing…</source><translation>正在准备…</translation></message>
<message><source>Choose an output folder.</source><translation>请选择输出文件夹。</translation></message>
<message><source>{share:.0%} · {rate}/s · {left} left</source><translation>{share:.0%} · {rate}/秒 · 剩余 {left}</translation></message>
<message><source>Copied the command. Export the tokenizer as {name} before you run it.</source><translation>已复制命令。运行之前，请先把分词器导出为 {name}。</translation></message>
<message><source>{count} document</source><translation>{count} 篇文档</translation></message>
<message><source>{count:,} documents</source><translation>{count:,} 篇文档</translation></message>
<message><source>{count} shard</source><translation>{count} 个分片</translation></message>
<message><source>{count:,} shards</source><translation>{count:,} 个分片</translation></message>
<message><source>Something unexpected went wrong: {error}

You can go on working. The details are in {path}.</source><translation>发生了意外的错误：{error}

你可以继续工作。详情见 {path}。</translation></message>
<message><source>Cannot</source><translation>不支持</translation></message>
<message><source>To read</source><translation>供阅读</translation></message>
<message><source>Partial</source><translation>不完整</translation></message>
<message><source>See note</source><translation>见说明</translation></message>
<message><source>Complete</source><translation>完整</translation></message>
<message><source>Format</source><translation>格式</translation></message>
<message><source>Status</source><translation>状态</translation></message>
<message><source>This format holds the whole tokenizer.</source><translation>此格式能完整保存该分词器。</translation></message>
<message><source>A table is for reading. No library runs it.</source><translation>表格仅供阅读，没有库可以运行它。</translation></message>
<message><source>NumPy arrays, as build-nanogpt reads them</source><translation>NumPy 数组，build-nanogpt 可读取</translation></message>
<message><source>Bare ids, with no header</source><translation>只有 ID，没有文件头</translation></message>
<message><source>A header, then the ids</source><translation>文件头，然后是 ID</translation></message>
<message><source>Ids, and an index of the documents</source><translation>ID 和文档索引</translation></message>
<message><source>Corpus</source><translation>语料</translation></message>
<message><source>The project's corpus · {size}</source><translation>项目的语料 · {size}</translation></message>
<message><source>Other Files…</source><translation>其他文件…</translation></message>
<message><source>A Folder…</source><translation>文件夹…</translation></message>
<message><source>Output folder</source><translation>输出文件夹</translation></message>
<message><source>A new folder, or that of a job to resume</source><translation>新文件夹，或要继续的任务的文件夹</translation></message>
<message><source>Choose…</source><translation>选择…</translation></message>
<message><source>Tokens per shard</source><translation>每个分片的词元数</translation></message>
<message><source>Separator</source><translation>分隔词元</translation></message>
<message><source>None</source><translation>无</translation></message>
<message><source>Scheduler</source><translation>调度器</translation></message>
<message><source>Optional: a Dask scheduler, as in tcp://HOST:8786</source><translation>可选：Dask 调度器，如 tcp://HOST:8786</translation></message>
<message><source>Layout</source><translation>布局</translation></message>
<message><source>Holds ids up to 65,535, but these run to {last:,}</source><translation>只能容纳不超过 65,535 的 ID，而这里最大为 {last:,}</translation></message>
<message><source>{name} · {size}</source><translation>{name} · {size}</translation></message>
<message><source>{name}… · {count:,} files · {size}</source><translation>{name}… · {count:,} 个文件 · {size}</translation></message>
<message><source>Choose</source><translation>选择</translation></message>
<message><source>From a File…</source><translation>从文件加载…</translation></message>
<message><source>A conversation in this template</source><translation>用此模板渲染的对话</translation></message>
<message><source>Choose a template to see a conversation in it.</source><translation>选择模板后，这里会显示一段示例对话。</translation></message>
<message><source>Its own</source><translation>模型自带</translation></message>
<message><source>ChatML</source><translation>ChatML</translation></message>
<message><source>BOS</source><translation>BOS</translation></message>
<message><source>Begins a text</source><translation>文本的开头</translation></message>
<message><source>EOS</source><translation>EOS</translation></message>
<message><source>Ends a text. A model stops when it writes this token.</source><translation>文本的结尾。模型生成此词元后即停止。</translation></message>
<message><source>PAD</source><translation>PAD</translation></message>
<message><source>Pads the shorter texts of a batch</source><translation>填充批次中较短的文本</translation></message>
<message><source>UNK</source><translation>UNK</translation></message>
<message><source>Stands for unknown text</source><translation>代表未知文本</translation></message>
<message><source>CLS</source><translation>CLS</translation></message>
<message><source>Begins an encoder's input</source><translation>编码器输入的开头</translation></message>
<message><source>SEP</source><translation>SEP</translation></message>
<message><source>Separates the two texts of a pair</source><translation>分隔文本对中的两段文本</translation></message>
<message><source>MASK</source><translation>MASK</translation></message>
<message><source>Hides a token that the model must predict</source><translation>遮住模型要预测的词元</translation></message>
<message><source>Example</source><translation>示例</translation></message>
<message><source>Extra tokens</source><translation>额外词元</translation></message>
<message><source>Such as &lt;|tool|&gt; &lt;think&gt; &lt;/think&gt;</source><translation>例如 &lt;|tool|&gt; &lt;think&gt; &lt;/think&gt;</translation></message>
<message><source>Separate them with spaces. They get ids after the last one.</source><translation>用空格分隔。它们的 ID 排在最后一个 ID 之后。</translation></message>
<message><source>Reserved</source><translation>预留</translation></message>
<message><source>Spare special tokens, for later use</source><translation>留待以后使用的特殊词元</translation></message>
<message><source>Multiple of</source><translation>对齐倍数</translation></message>
<message><source>Adds reserved tokens until the size is a multiple of this, such as 64</source><translation>添加预留词元，直到词表大小是此数（如 64）的倍数</translation></message>
<message><source>Maximum length</source><translation>最大长度</translation></message>
<message><source>The most tokens that the model takes at once, or 0 for no limit</source><translation>模型一次最多接受的词元数，0 表示不限</translation></message>
<message><source>Add BOS</source><translation>添加 BOS</translation></message>
<message><source>Add EOS</source><translation>添加 EOS</translation></message>
<message><source>Roles</source><translation>角色</translation></message>
<message><source>Special tokens</source><translation>特殊词元</translation></message>
<message><source>Choose a token for this role first.</source><translation>请先为此角色选择词元。</translation></message>
<message><source>{token} (default)</source><translation>{token}（默认）</translation></message>
<message><source>Files</source><translation>文件</translation></message>
<message><source>Copy</source><translation>复制</translation></message>
<message><source>Text, source code, Markdown, HTML, PDF, Word, notebooks, CSV, JSON Lines and Parquet.</source><translation>支持文本、源代码、Markdown、HTML、PDF、Word、笔记本、CSV、JSON Lines 和 Parquet。</translation></message>
<message><source>They are counted on this computer, and do not join the corpus.</source><translation>文件只在本机计数，不会加入语料。</translation></message>
<message><source>Drop files or folders here</source><translation>把文件或文件夹拖到这里</translation></message>
<message><source>Add Files…</source><translation>添加文件…</translation></message>
<message><source>Add Folder…</source><translation>添加文件夹…</translation></message>
<message><source>By File</source><translation>按文件</translation></message>
<message><source>Remove</source><translation>移除</translation></message>
<message><source>Column</source><translation>列</translation></message>
<message><source>Baseline</source><translation>基准</translation></message>
<message><source>The column that is counted in CSV, JSON Lines and Parquet files.</source><translation>CSV、JSON Lines 和 Parquet 文件中要计数的列。</translation></message>
<message><source>Shows each file's tokens as a ratio to this file's.</source><translation>显示每个文件的词元数与此文件之比。</translation></message>
<message><source>Copy or save the table</source><translation>复制或保存表格</translation></message>
<message><source>Encoding</source><translation>编码</translation></message>
<message><source>For the files that are not UTF-8. The others are still read as UTF-8.</source><translation>用于不是 UTF-8 的文件，其余文件仍按 UTF-8 读取。</translation></message>
<message><source>Count Again</source><translation>重新计数</translation></message>
<message><source>Reads the files again, with any changes to them.</source><translation>重新读取文件，包括其中的改动。</translation></message>
<message><source>Remove All</source><translation>全部移除</translation></message>
<message><source>Automatic</source><translation>自动</translation></message>
<message><source>Include ignored files ({count:,} left out)</source><translation>包含被忽略的文件（已略过 {count:,} 个）</translation></message>
<message><source>Include ignored files</source><translation>包含被忽略的文件</translation></message>
<message><source>What .gitignore names, and .git itself. An ignored folder counts as one.</source><translation>.gitignore 列出的内容，以及 .git 本身。被忽略的文件夹算作一个。</translation></message>
<message><source>Stopped after {done:,} of {total:,} files. The totals are partial.</source><translation>已停止：{total:,} 个文件中已处理 {done:,} 个，合计不完整。</translation></message>
<message><source>{count} file could not be read, and is not in the total.</source><translation>{count} 个文件无法读取，未计入合计。</translation></message>
<message><source>{count:,} files could not be read, and are not in the total.</source><translation>{count:,} 个文件无法读取，未计入合计。</translation></message>
<message><source>Click a file to see its tokens.</source><translation>单击文件可查看它的词元。</translation></message>
<message><source>Records of</source><translation>记录来源</translation></message>
<message><source>Lengths</source><translation>长度分布</translation></message>
<message><source>Tokens in a record</source><translation>每条记录的词元数</translation></message>
<message><source>All files</source><translation>所有文件</translation></message>
<message><source>Choose a row to see its histogram.</source><translation>选择一行可查看其直方图。</translation></message>
<message><source>Median</source><translation>中位数</translation></message>
<message><source>95th percentile</source><translation>第 95 百分位数</translation></message>
<message><source>At least 95% of the records have no more tokens.</source><translation>至少 95% 的记录不超过这个词元数。</translation></message>
<message><source>Longest</source><translation>最长</translation></message>
<message><source>{name}: {count} record of {low:,} to {high:,} tokens</source><translation>{name}：{count} 条记录有 {low:,} 至 {high:,} 个词元</translation></message>
<message><source>{name}: {count:,} records of {low:,} to {high:,} tokens</source><translation>{name}：{count:,} 条记录有 {low:,} 至 {high:,} 个词元</translation></message>
<message><source>Fits?</source><translation>放得下吗</translation></message>
<message><source>Whether the file, or each of its records, fits each known context size.</source><translation>该文件或其每条记录是否放得进每个已知的上下文长度。</translation></message>
<message><source>Size</source><translation>大小</translation></message>
<message><source>Of the text that was counted.</source><translation>所计文本的大小。</translation></message>
<message><source>Partly read</source><translation>只读取了一部分</translation></message>
<message><source>Total of {count} file</source><translation>{count} 个文件合计</translation></message>
<message><source>Total of {count:,} files</source><translation>{count:,} 个文件合计</translation></message>
<message><source>Failed</source><translation>失败</translation></message>
<message><source>Ratio to the baseline under {name}</source><translation>{name} 下与基准之比</translation></message>
<message><source>Ratio</source><translation>比值</translation></message>
<message><source>Cost under {name}</source><translation>{name} 的费用</translation></message>
<message><source>Cost</source><translation>费用</translation></message>
<message><source>No context size is known. Choose a model or enter a size below.</source><translation>上下文长度未知。请在下方选择模型或填入长度。</translation></message>
<message><source>Fits</source><translation>放得下</translation></message>
<message><source>Fits where known</source><translation>已知的都放得下</translation></message>
<message><source>Over: {names}</source><translation>超出：{names}</translation></message>
<message><source>{name}: {count:,} over {size:,} tokens</source><translation>{name}：{count:,} 个超过 {size:,} 个词元</translation></message>
<message><source>Reading…</source><translation>读取中…</translation></message>
<message><source>Each record is on a new line here. The table counts each by itself.</source><translation>这里每条记录另起一行。表格中每条记录单独计数。</translation></message>
<message><source>Only the first {count:,} characters are shown.</source><translation>只显示前 {count:,} 个字符。</translation></message>
<message><source>In Python</source><translation>用 Python 重做</translation></message>
<message><source>In this lesson</source><translation>本课内容</translation></message>
<message><source>Leave the lesson</source><translation>离开本课</translation></message>
<message><source>Back</source><translation>上一步</translation></message>
<message><source>Next</source><translation>下一步</translation></message>
<message><source>Lesson · {title}</source><translation>课程 · {title}</translation></message>
<message><source>{index:,} of {count:,}</source><translation>{index:,} / {count:,}</translation></message>
<message><source>Finish</source><translation>完成</translation></message>
<message><source>&amp;File</source><translation>文件(&amp;F)</translation></message>
<message><source>&amp;Edit</source><translation>编辑(&amp;E)</translation></message>
<message><source>&amp;Tokenizers</source><translation>分词器(&amp;T)</translation></message>
<message><source>&amp;View</source><translation>视图(&amp;V)</translation></message>
<message><source>&amp;Lessons</source><translation>课程(&amp;L)</translation></message>
<message><source>&amp;Leave the Lesson</source><translation>离开本课(&amp;L)</translation></message>
<message><source>&amp;Help</source><translation>帮助(&amp;H)</translation></message>
<message><source>&amp;Manual</source><translation>手册(&amp;M)</translation></message>
<message><source>&amp;About tokstudio</source><translation>关于 tokstudio(&amp;A)</translation></message>
<message><source>&amp;New Project</source><translation>新建项目(&amp;N)</translation></message>
<message><source>&amp;Open Project…</source><translation>打开项目(&amp;O)…</translation></message>
<message><source>Open &amp;Recent</source><translation>最近打开(&amp;R)</translation></message>
<message><source>&amp;Save</source><translation>保存(&amp;S)</translation></message>
<message><source>Sa&amp;ve As…</source><translation>另存为(&amp;V)…</translation></message>
<message><source>Open &amp;Text…</source><translation>打开文本(&amp;T)…</translation></message>
<message><source>Reopen Text in En&amp;coding</source><translation>以其他编码重新打开文本(&amp;C)</translation></message>
<message><source>&amp;Add Corpus Files…</source><translation>添加语料文件(&amp;A)…</translation></message>
<message><source>Add Corpus &amp;Folder…</source><translation>添加语料文件夹(&amp;F)…</translation></message>
<message><source>Find &amp;Moved Corpus Files…</source><translation>查找移动过的语料文件(&amp;M)…</translation></message>
<message><source>&amp;Export</source><translation>导出(&amp;E)</translation></message>
<message><source>Save Res&amp;ults</source><translation>保存结果(&amp;U)</translation></message>
<message><source>&amp;Quit</source><translation>退出(&amp;Q)</translation></message>
<message><source>Undo Removal of {name}</source><translation>撤销移除 {name}</translation></message>
<message><source>Undo Removal</source><translation>撤销移除</translation></message>
<message><source>add an algorithm first</source><translation>请先添加算法</translation></message>
<message><source>no tokenizer is ready</source><translation>没有就绪的分词器</translation></message>
<message><source>&amp;Add</source><translation>添加(&amp;A)</translation></message>
<message><source>Add &amp;Model…</source><translation>添加模型(&amp;M)…</translation></message>
<message><source>E&amp;xtend on the Corpus</source><translation>用语料扩充(&amp;X)</translation></message>
<message><source>S&amp;hrink for the Corpus</source><translation>按语料缩减(&amp;H)</translation></message>
<message><source>&amp;Train All</source><translation>全部训练(&amp;T)</translation></message>
<message><source>&amp;Stop</source><translation>停止(&amp;S)</translation></message>
<message><source>&amp;Read Special Tokens in the Text</source><translation>识别文本中的特殊词元(&amp;R)</translation></message>
<message><source>Add BOS and &amp;EOS Tokens</source><translation>添加 BOS 和 EOS 词元(&amp;E)</translation></message>
<message><source>&amp;Decode IDs…</source><translation>解码 ID(&amp;D)…</translation></message>
<message><source>Split to &amp;Fit</source><translation>按长度分块(&amp;F)</translation></message>
<message><source>Show &amp;Spaces</source><translation>显示空白(&amp;S)</translation></message>
<message><source>Zoom &amp;In</source><translation>放大(&amp;I)</translation></message>
<message><source>Zoom &amp;Out</source><translation>缩小(&amp;O)</translation></message>
<message><source>&amp;Actual Size</source><translation>实际大小(&amp;A)</translation></message>
<message><source>&amp;Mark Differences</source><translation>标出差异(&amp;M)</translation></message>
<message><source>&amp;Next Difference</source><translation>下一处差异(&amp;N)</translation></message>
<message><source>&amp;Previous Difference</source><translation>上一处差异(&amp;P)</translation></message>
<message><source>Res&amp;ults</source><translation>结果(&amp;U)</translation></message>
<message><source>&amp;Enlarge Results</source><translation>放大结果区(&amp;E)</translation></message>
<message><source>As the &amp;System</source><translation>跟随系统(&amp;S)</translation></message>
<message><source>&amp;Light</source><translation>浅色(&amp;L)</translation></message>
<message><source>&amp;Dark</source><translation>深色(&amp;D)</translation></message>
<message><source>&amp;Theme</source><translation>主题(&amp;T)</translation></message>
<message><source>&amp;Language / 语言</source><translation>语言 / Language(&amp;L)</translation></message>
<message><source>&amp;Reset Layout</source><translation>重置布局(&amp;R)</translation></message>
<message><source>tokstudio {version}

See, compare, train and export tokenizers. Your text never leaves this machine.

Free software under the MIT licence.</source><translation>tokstudio {version}

查看、比较、训练和导出分词器。你的文本不会离开这台电脑。

自由软件，采用 MIT 许可证。中文界面由模型翻译。</translation></message>
<message><source>Open a Project</source><translation>打开项目</translation></message>
<message><source>Save the Project</source><translation>保存项目</translation></message>
<message><source>Choose the Folder That Contains the Files</source><translation>这些文件所在的文件夹</translation></message>
<message><source>{name}, autosaved at {time:%Y-%m-%d %H:%M}</source><translation>{name}，自动保存于 {time:%Y-%m-%d %H:%M}</translation></message>
<message><source>Nothing yet</source><translation>暂无</translation></message>
<message><source>Save the changes to “{name}” first?</source><translation>要先保存对“{name}”的更改吗？</translation></message>
<message><source>“{name}” has changes from {time:%Y-%m-%d %H:%M} that were never saved. Restore them? If you choose No, they stay under File &gt; Open Recent.</source><translation>“{name}”有 {time:%Y-%m-%d %H:%M} 的更改尚未保存。要恢复吗？如果选择“否”，这些更改会保留在“文件 &gt; 最近打开”中。</translation></message>
<message><source>Found in their new location: {names}</source><translation>已在新位置找到：{names}</translation></message>
<message><source>No corpus file is missing.</source><translation>没有缺失的语料文件。</translation></message>
<message><source>Untitled</source><translation>未命名</translation></message>
<message><source>Results</source><translation>结果</translation></message>
<message><source>Save results</source><translation>保存结果</translation></message>
<message><source>Enlarge or restore</source><translation>放大或还原</translation></message>
<message><source>All Charts</source><translation>全部图表</translation></message>
<message><source>Priced as {model} at {provider}</source><translation>按 {provider} 的 {model} 计价</translation></message>
<message><source>{model} is no longer in the price list</source><translation>价格表中已没有 {model}</translation></message>
<message><source>Cut off after character {index:,}</source><translation>在第 {index:,} 个字符后截断</translation></message>
<message><source>Room for ≈ {characters:,} characters or {count} word</source><translation>约可容纳 {characters:,} 个字符或 {count} 个词</translation></message>
<message><source>Room for ≈ {characters:,} characters or {count:,} words</source><translation>约可容纳 {characters:,} 个字符或 {count:,} 个词</translation></message>
<message><source>Room for ≈ {characters:,} characters</source><translation>约可容纳 {characters:,} 个字符</translation></message>
<message><source>Price entered {day}</source><translation>价格填写于 {day}</translation></message>
<message><source>The count is an estimate</source><translation>词元数是估计值</translation></message>
<message><source>{count} file is not counted</source><translation>有 {count} 个文件未计入</translation></message>
<message><source>{count:,} files are not counted</source><translation>有 {count:,} 个文件未计入</translation></message>
<message><source>{count} part is not counted</source><translation>有 {count} 项内容未计入</translation></message>
<message><source>{count:,} parts are not counted</source><translation>有 {count:,} 项内容未计入</translation></message>
<message><source>Not counted</source><translation>未计入</translation></message>
<message><source>Unknown, lossy</source><translation>未知，有损</translation></message>
<message><source>{count} file or record over</source><translation>{count} 个文件或记录超出</translation></message>
<message><source>{count:,} files or records over</source><translation>{count:,} 个文件或记录超出</translation></message>
<message><source>{count} file over</source><translation>{count} 个文件超出</translation></message>
<message><source>{count:,} files over</source><translation>{count:,} 个文件超出</translation></message>
<message><source>{tokens:,} over</source><translation>超出 {tokens:,}</translation></message>
<message><source>Fits, but lossy</source><translation>放得下，但有损</translation></message>
<message><source>Each file or record fits</source><translation>每个文件或记录都放得下</translation></message>
<message><source>Each counted file fits</source><translation>计入的每个文件都放得下</translation></message>
<message><source>Each file fits</source><translation>每个文件都放得下</translation></message>
<message><source>Vocabulary</source><translation>词表</translation></message>
<message><source>Learned</source><translation>学到的</translation></message>
<message><source>Alphabet</source><translation>字母表</translation></message>
<message><source>Others</source><translation>其他</translation></message>
<message><source>and {count:,} more</source><translation>另有 {count:,} 个</translation></message>
<message><source>Count</source><translation>计数</translation></message>
<message><source>Pieces</source><translation>片段</translation></message>
<message><source>Words</source><translation>词</translation></message>
<message><source>Candidates</source><translation>候选</translation></message>
<message><source>Symbol counts</source><translation>符号计数</translation></message>
<message><source>Phrases</source><translation>短语</translation></message>
<message><source>{listed}, after this step</source><translation>{listed}，本步之后</translation></message>
<message><source>Probabilities</source><translation>概率</translation></message>
<message><source>Loss {before:,.6g} → {after:,.6g}</source><translation>损失 {before:,.6g} → {after:,.6g}</translation></message>
<message><source>Loss {loss:,.6g}</source><translation>损失 {loss:,.6g}</translation></message>
<message><source>{count} piece</source><translation>{count} 个片段</translation></message>
<message><source>{count:,} pieces</source><translation>{count:,} 个片段</translation></message>
<message><source>Times</source><translation>次数</translation></message>
<message><source>The word's count × −ln(its probability), and its share of the loss of the corpus.</source><translation>词的次数 × −ln(词的概率)，以及它在语料总损失中的占比。</translation></message>
<message><source>Loss</source><translation>损失</translation></message>
<message><source>Tie</source><translation>并列</translation></message>
<message><source>Before</source><translation>之前</translation></message>
<message><source>After</source><translation>之后</translation></message>
<message><source>Piece</source><translation>片段</translation></message>
<message><source>Loss added</source><translation>损失增量</translation></message>
<message><source>What dropping this piece would add to the loss.</source><translation>删去这个片段会使损失增加多少。</translation></message>
<message><source>Score</source><translation>得分</translation></message>
<message><source>Pair</source><translation>符号对</translation></message>
<message><source>Dropped</source><translation>删去</translation></message>
<message><source>Winner</source><translation>胜出</translation></message>
<message><source>{count:,} in all</source><translation>共 {count:,} 个</translation></message>
<message><source>{shown:,} of {count:,}</source><translation>显示 {shown:,} 个，共 {count:,} 个</translation></message>
<message><source>{title} as {format}…</source><translation>{title}存为 {format}…</translation></message>
<message><source>Report as HTML…</source><translation>报告存为 HTML…</translation></message>
<message><source>Full Comparison</source><translation>完整比较</translation></message>
<message><source>{title} as PNG…</source><translation>{title}存为 PNG…</translation></message>
<message><source>Save as PNG</source><translation>存为 PNG</translation></message>
<message><source>Measured on {files}</source><translation>测量对象：{files}</translation></message>
<message><source>Measured on the text below</source><translation>测量对象：下方文本</translation></message>
<message><source>Out of date: {names}</source><translation>已过期：{names}</translation></message>
<message><source>Start again</source><translation>重新开始</translation></message>
<message><source>Stopped.</source><translation>已停止。</translation></message>
<message><source>Check against the corpus</source><translation>对照语料检查</translation></message>
<message><source>Also finds the pieces that the corpus never or hardly uses</source><translation>同时找出语料从未用到或很少用到的片段</translation></message>
<message><source>Findings</source><translation>审查结果</translation></message>
<message><source>Check</source><translation>检查项</translation></message>
<message><source>Severity</source><translation>级别</translation></message>
<message><source>Finding</source><translation>结果</translation></message>
<message><source>Auditing…</source><translation>正在审查…</translation></message>
<message><source>Add or train a tokenizer to audit it.</source><translation>请先添加或训练一个分词器，再进行审查。</translation></message>
<message><source>Show {count} piece</source><translation>显示 {count} 个片段</translation></message>
<message><source>Show {count:,} pieces</source><translation>显示 {count:,} 个片段</translation></message>
<message><source>By kind</source><translation>按类别</translation></message>
<message><source>By script</source><translation>按文字</translation></message>
<message><source>By step</source><translation>按步数</translation></message>
<message><source>By language</source><translation>按语言</translation></message>
<message><source>Compression ratio</source><translation>压缩率</translation></message>
<message><source>Vocabulary size (log scale)</source><translation>词表大小（对数刻度）</translation></message>
<message><source>Tokens for this text</source><translation>当前文本的词元数</translation></message>
<message><source>Fewer is cheaper</source><translation>越少越省钱</translation></message>
<message><source>{count:,.0f} tokens</source><translation>{count:,.0f} 个词元</translation></message>
<message><source>Choose a parity-aware tokenizer to see each language's tokens.</source><translation>选择一个均衡 BPE 分词器，即可查看各语言的词元数。</translation></message>
<message><source>Pieces in the order of their ids</source><translation>片段数（按 ID 顺序）</translation></message>
<message><source>Counting…</source><translation>正在统计…</translation></message>
<message><source>Curves appear here as a tokenizer trains.</source><translation>分词器训练时，曲线会显示在这里。</translation></message>
<message><source>The corpus is empty. Choose Text to compare on the text.</source><translation>语料为空。选择“文本”可在当前文本上比较。</translation></message>
<message><source>Counts appear here for the text above.</source><translation>上方文本的词元数会显示在这里。</translation></message>
<message><source>{count:,} · lossy</source><translation>{count:,} · 有损</translation></message>
<message><source>Fewer is cheaper, unless lossy</source><translation>越少越省，有损的除外</translation></message>
<message><source>How many such texts the cost is for.</source><translation>按多少份这样的文本计算费用。</translation></message>
<message><source>Add published models…</source><translation>添加已发布的模型…</translation></message>
<message><source>Prices as of {day}</source><translation>价格截至 {day}</translation></message>
<message><source>Input prices from {package}, read offline. The date is the latest on which its notes record a release or a check, so a model's price may be older. Upgrade it for newer prices.</source><translation>输入价格来自 {package}，离线读取。日期是其备注中最近一次发布或核对的日期，个别模型的价格可能更旧。升级这个包可获得更新的价格。</translation></message>
<message><source>The price list could not be read</source><translation>无法读取价格表</translation></message>
<message><source>Input tokens only. Type your own price or context size, or empty it to use the listed one.</source><translation>只计输入词元。可填入自己的价格或上下文长度，清空则使用价格表中的值。</translation></message>
<message><source>Nothing is counted yet.</source><translation>还没有可计数的内容。</translation></message>
<message><source>Add a tokenizer to see what this text costs.</source><translation>添加分词器，即可看到这段文本的费用。</translation></message>
<message><source>Priced as</source><translation>计价模型</translation></message>
<message><source>The model whose listed price and context size apply. Click or press Space to choose.</source><translation>采用这个模型的价格和上下文长度。单击或按空格键选择。</translation></message>
<message><source>≈ marks an estimate, and ≥ a count that leaves something out.</source><translation>≈ 表示估计值，≥ 表示有内容未计入。</translation></message>
<message><source>The price of a million input tokens. Your own is bold.</source><translation>一百万个输入词元的价格。你自己填的用粗体显示。</translation></message>
<message><source>Cost × {times}</source><translation>费用 × {times}</translation></message>
<message><source>In dollars. A star marks the cheapest that loses no text.</source><translation>以美元计。星号标出不丢失文本且最便宜的一个。</translation></message>
<message><source>How many tokens the model reads at once.</source><translation>模型一次能读多少词元。</translation></message>
<message><source>Whether the input fits, or by how many tokens it is over. The reply needs room too.</source><translation>输入是否放得下，或超出多少个词元。回复也要占用空间。</translation></message>
<message><source>Cut off after character</source><translation>在第几个字符后截断</translation></message>
<message><source>Characters that fit</source><translation>可容纳字符</translation></message>
<message><source>Words that fit</source><translation>可容纳词</translation></message>
<message><source>Entered</source><translation>填写日期</translation></message>
<message><source>Notes</source><translation>备注</translation></message>
<message><source>Mark differences</source><translation>标出差异</translation></message>
<message><source>Previous difference</source><translation>上一处差异</translation></message>
<message><source>Next difference</source><translation>下一处差异</translation></message>
<message><source>{count} difference</source><translation>{count} 处差异</translation></message>
<message><source>{count:,} differences</source><translation>{count:,} 处差异</translation></message>
<message><source>First tokenizer</source><translation>第一个分词器</translation></message>
<message><source>Second tokenizer</source><translation>第二个分词器</translation></message>
<message><source>Differences</source><translation>差异</translation></message>
<message><source>against</source><translation>对比</translation></message>
<message><source>Their tokens for this text are not there yet.</source><translation>它们对这段文本的切分还没有算完。</translation></message>
<message><source>Pick two tokenizers to see where they segment the text differently.</source><translation>选两个分词器，看它们在哪里切得不同。</translation></message>
<message><source>These two segment this text in the same way.</source><translation>两者对这段文本的切分位置相同。</translation></message>
<message><source>Word</source><translation>词</translation></message>
<message><source>Difference</source><translation>差值</translation></message>
<message><source>The tokens that the first needs beyond the second, over all occurrences.</source><translation>就全部出现而言，第一个比第二个多用的词元数。</translation></message>
<message><source>Reset</source><translation>重置</translation></message>
<message><source>Write a manifest</source><translation>写入清单</translation></message>
<message><source>A small file that says how the tokenizer was made</source><translation>记录分词器生成方式的小文件</translation></message>
<message><source>Export…</source><translation>导出…</translation></message>
<message><source>Tokenize a Corpus…</source><translation>对语料分词…</translation></message>
<message><source>Add or train a tokenizer to export it.</source><translation>请先训练或添加分词器，然后即可导出。</translation></message>
<message><source>{size:,} pieces</source><translation>{size:,} 个片段</translation></message>
<message><source>{own:,} + {added:,} special = {size:,} pieces</source><translation>{own:,} + {added:,} 个特殊词元 = {size:,} 个片段</translation></message>
<message><source>A sample passage, model-written</source><translation>示例段落（由模型撰写）</translation></message>
<message><source>Your own parallel files…</source><translation>你自己的平行文本…</translation></message>
<message><source>What is measured</source><translation>测量对象</translation></message>
<message><source>The file in English</source><translation>英文文件</translation></message>
<message><source>Language premium</source><translation>语言溢价</translation></message>
<message><source>A hollow bar loses text</source><translation>空心柱表示丢失文本</translation></message>
<message><source>Language</source><translation>语言</translation></message>
<message><source>Gini coefficient</source><translation>基尼系数</translation></message>
<message><source>Languages</source><translation>语言</translation></message>
<message><source>One Text in Several Languages</source><translation>同一文本的多种语言版本</translation></message>
<message><source>Add a tokenizer to see what other languages cost.</source><translation>添加分词器，即可看到其他语言的开销。</translation></message>
<message><source>Tokens, as a multiple of those for {name}. Gini is 0 if all languages cost the same.</source><translation>词元数，以 {name} 为 1。各语言开销相同时，基尼系数为 0。</translation></message>
<message><source>Gini {value:.3f}</source><translation>基尼系数 {value:.3f}</translation></message>
<message><source>{name}: {ratio}, but it loses {count:,} characters</source><translation>{name}：{ratio}，但丢失 {count:,} 个字符</translation></message>
<message><source>{name}: {ratio}, {count:,} tokens</source><translation>{name}：{ratio}，{count:,} 个词元</translation></message>
<message><source>Step</source><translation>步数</translation></message>
<message><source>Speed</source><translation>速度</translation></message>
<message><source>Views follow</source><translation>视图跟随</translation></message>
<message><source>While Replay is open, the token view shows the tokenizer as it was at this step.</source><translation>回放打开时，词元视图显示分词器在这一步的状态。</translation></message>
<message><source>Play or pause</source><translation>播放或暂停</translation></message>
<message><source>First step</source><translation>第一步</translation></message>
<message><source>Previous step</source><translation>上一步</translation></message>
<message><source>Next step</source><translation>下一步</translation></message>
<message><source>Last step</source><translation>最后一步</translation></message>
<message><source>of {count:,}</source><translation>/ {count:,}</translation></message>
<message><source>Out of date: this run is from an earlier corpus or options.</source><translation>已过期：这次训练用的是之前的语料或选项。</translation></message>
<message><source>Add BPE, WordPiece or Unigram, and train it, to replay how it learned.</source><translation>添加并训练 BPE、WordPiece 或 Unigram，即可回放它的学习过程。</translation></message>
<message><source>{count:,.0f} tokens saved</source><translation>节省 {count:,.0f} 个词元</translation></message>
<message><source>Tokens saved</source><translation>节省的词元</translation></message>
<message><source>On the corpus, against the tokenizer that was extended</source><translation>在语料上，与扩充前的分词器相比</translation></message>
<message><source>New pieces</source><translation>新片段</translation></message>
<message><source>Savings</source><translation>节省</translation></message>
<message><source>Extend a tokenizer from the Tokenizers menu to see what it saves.</source><translation>从“分词器”菜单扩充一个分词器，即可看到它节省了多少。</translation></message>
<message><source>{unseen:.2f} held out, {seen:.2f} in training</source><translation>留出集 {unseen:.2f}，训练集 {seen:.2f}</translation></message>
<message><source>Share of the best</source><translation>达到最佳的</translation></message>
<message><source>Try up to</source><translation>最大试到</translation></message>
<message><source>Embedding width</source><translation>嵌入维度</translation></message>
<message><source>Advise</source><translation>给出建议</translation></message>
<message><source>Adopt this size</source><translation>采用此大小</translation></message>
<message><source>━ held out   ╌ training</source><translation>━ 留出集   ╌ 训练集</translation></message>
<message><source>Bytes per token, held out</source><translation>每词元字节数（留出集）</translation></message>
<message><source>Bytes per token, in training</source><translation>每词元字节数（训练集）</translation></message>
<message><source>Sizes</source><translation>各词表大小</translation></message>
<message><source>On the tenth that was kept out of training.</source><translation>在未参与训练的十分之一上测得。</translation></message>
<message><source>Embedding parameters</source><translation>嵌入参数量</translation></message>
<message><source>The size times the embedding width.</source><translation>词表大小乘以嵌入维度。</translation></message>
<message><source>Attention cost</source><translation>注意力开销</translation></message>
<message><source>The square of the token count, relative to the best size.</source><translation>词元数的平方，相对于最佳大小。</translation></message>
<message><source>Rarely used pieces</source><translation>很少用到的片段</translation></message>
<message><source>Those used fewer than {count} times in training.</source><translation>训练中用到不足 {count} 次的片段。</translation></message>
<message><source>Balance (a rule of thumb)</source><translation>平衡度（经验指标）</translation></message>
<message><source>The share of characters kept, over the size plus the tokens held out.</source><translation>保留的字符比例，除以词表大小与留出集词元数之和。</translation></message>
<message><source>Training on nine tenths of the corpus…</source><translation>正在用九成语料训练…</translation></message>
<message><source>Advise trains once on nine tenths of the corpus, and measures every size on the other tenth.</source><translation>“给出建议”会用九成语料训练一次，再在其余一成上测量每种大小。</translation></message>
<message><source>Add an algorithm to get advice on its size.</source><translation>添加一种算法，即可获得词表大小的建议。</translation></message>
<message><source>{ratio:.2f}, {share:.1%} of the best</source><translation>{ratio:.2f}，为最佳的 {share:.1%}</translation></message>
<message><source>{balance:.3g}, higher is better</source><translation>{balance:.3g}，越高越好</translation></message>
<message><source>Train on</source><translation>训练用量</translation></message>
<message><source>Below 100%, a seeded sample from all over the corpus.</source><translation>低于 100% 时，按固定种子从整份语料中抽样。</translation></message>
<message><source>Temperature</source><translation>温度</translation></message>
<message><source>Above 1, small sources get a larger share. It replaces the weights and the shares.</source><translation>大于 1 时，较小的来源占比更高。它会取代权重和指定的占比。</translation></message>
<message><source>Memory budget</source><translation>内存预算</translation></message>
<message><source>Sources</source><translation>来源</translation></message>
<message><source>Read as</source><translation>读取方式</translation></message>
<message><source>Field</source><translation>字段</translation></message>
<message><source>Preview</source><translation>预览</translation></message>
<message><source>Expand the folder</source><translation>展开文件夹</translation></message>
<message><source>Each of its files and folders then has its own weight and settings.</source><translation>之后，其中每个文件和文件夹都有自己的权重和设置。</translation></message>
<message><source>Add text or files to the corpus to see them here.</source><translation>向语料添加文本或文件后，它们会显示在这里。</translation></message>
<message><source>A share is a percentage from 0 to 100.</source><translation>占比是 0 到 100 之间的百分数。</translation></message>
<message><source>A weight is a number above 0 and at most {most:,}.</source><translation>权重应大于 0 且不超过 {most:,}。</translation></message>
<message><source>{name} (out of date)</source><translation>{name}（已过期）</translation></message>
<message><source>Source</source><translation>来源</translation></message>
<message><source>Weight</source><translation>权重</translation></message>
<message><source>Multiplies how often its words count in training.</source><translation>训练时，其中各词的次数乘以此数。</translation></message>
<message><source>Share of bytes</source><translation>字节占比</translation></message>
<message><source>Of the corpus's text, before weighting.</source><translation>加权之前在语料文本中所占的比例。</translation></message>
<message><source>Share asked for</source><translation>指定占比</translation></message>
<message><source>Type a percentage to ask for it, in place of the weights and the temperature. Sources without one divide the rest by their bytes.</source><translation>输入百分数即可指定占比，它会取代权重和温度。未指定的来源按字节数分配剩余部分。</translation></message>
<message><source>Share in training</source><translation>训练占比</translation></message>
<message><source>Of the text that is trained on, after weighting.</source><translation>加权之后在训练文本中所占的比例。</translation></message>
<message><source>How well the chosen tokenizer compresses it.</source><translation>所选分词器对它的压缩效果。</translation></message>
<message><source>Algorithms: {count}</source><translation>算法：{count}</translation></message>
<message><source>{name} – {meaning}</source><translation>{name}：{meaning}</translation></message>
<message><source>Splits: {count}</source><translation>预切分：{count}</translation></message>
<message><source>Run Sweep</source><translation>开始对比</translation></message>
<message><source>Keep as Panel</source><translation>保留为面板</translation></message>
<message><source>Adds the selected row as a tokenizer, trained on the whole corpus.</source><translation>把选中的行添加为分词器，并用全部语料训练。</translation></message>
<message><source>Sweep</source><translation>批量对比</translation></message>
<message><source>★ is the best of its size: the fewest tokens among the exact, or else among those that lose nothing. A larger size saves tokens, but costs parameters.</source><translation>★ 是同一大小中的最佳：无损者中词元最少；若没有，则取不丢字符者。词表越大词元越少，但参数越多。</translation></message>
<message><source>Pick algorithms, splits and sizes, and run the sweep. Each trains on nine tenths of the corpus, and is measured on the other tenth. An algorithm that has none of the chosen splits uses its own.</source><translation>选好算法、预切分和词表大小，然后开始对比。每种组合都用语料的十分之九训练，再在其余十分之一上统一测量。不支持所选预切分的算法使用自己的默认值。</translation></message>
<message><source>The corpus has changed since this sweep. Run it again.</source><translation>语料在这次对比之后有改动，请重新运行。</translation></message>
<message><source>Not every row has run, so the best may change.</source><translation>还有行未运行，最佳结果可能改变。</translation></message>
<message><source>None of these algorithms has the split {names}.</source><translation>这些算法都不支持预切分 {names}。</translation></message>
<message><source>In brackets: the corpus yields only this many pieces.</source><translation>括号内：语料只能产生这么多片段。</translation></message>
<message><source>The dev texts are those of the panel “{name}”.</source><translation>开发文本取自面板“{name}”。</translation></message>
<message><source>A sweep takes its dev texts from the options of a Parity-aware BPE panel.</source><translation>批量对比的开发文本取自均衡 BPE 面板的选项。</translation></message>
<message><source>Bytes/token</source><translation>字节/词元</translation></message>
<message><source>Whether decoding the tokens gives the text back.</source><translation>解码这些词元能否还原文本。</translation></message>
<message><source>Waiting…</source><translation>等待中…</translation></message>
<message><source>Not run</source><translation>未运行</translation></message>
<message><source>Table</source><translation>表格</translation></message>
<message><source>Columns</source><translation>列</translation></message>
<message><source>On this text</source><translation>测量当前文本</translation></message>
<message><source>On files…</source><translation>测量文件…</translation></message>
<message><source>On {count} file, {size}</source><translation>测量 {count} 个文件，{size}</translation></message>
<message><source>On {count:,} files, {size}</source><translation>测量 {count:,} 个文件，{size}</translation></message>
<message><source>Measuring the files…</source><translation>正在测量文件…</translation></message>
<message><source>Files to Measure</source><translation>要测量的文件</translation></message>
<message><source>Add a tokenizer to see its measures.</source><translation>添加分词器，即可看到它的各项指标。</translation></message>
<message><source>The fewest tokens among the exact; with none exact, among those that lose nothing.</source><translation>无损者中词元最少的；若都不是无损，则在不丢字符者中比较。</translation></message>
<message><source>Search for a piece or an id</source><translation>搜索片段或 ID</translation></message>
<message><source>Script</source><translation>文字</translation></message>
<message><source>All scripts</source><translation>所有文字</translation></message>
<message><source>Frequency</source><translation>频次</translation></message>
<message><source>Counted in the corpus</source><translation>在语料中统计</translation></message>
<message><source>Counted in this text</source><translation>在当前文本中统计</translation></message>
<message><source>Only unused</source><translation>只看未用到的</translation></message>
<message><source>Shared pieces</source><translation>共有片段</translation></message>
<message><source>All, against</source><translation>全部，对比</translation></message>
<message><source>Only those in</source><translation>只看也属于</translation></message>
<message><source>Only those not in</source><translation>只看不属于</translation></message>
<message><source>List all pieces again</source><translation>重新列出全部片段</translation></message>
<message><source>Frequencies</source><translation>频次分布</translation></message>
<message><source>Occurrences</source><translation>出现次数</translation></message>
<message><source>Add a tokenizer to browse its pieces.</source><translation>添加分词器，即可浏览它的片段。</translation></message>
<message><source>ID</source><translation>ID</translation></message>
<message><source>Choose one to mark it in the text. Hex stands for a part of a character.</source><translation>选中一个即可在文本中标出。十六进制表示字符的一部分。</translation></message>
<message><source>Length</source><translation>长度</translation></message>
<message><source>In characters, without marks.</source><translation>按字符计，不含标记。</translation></message>
<message><source>That of its first letter or digit.</source><translation>按其第一个字母或数字判断。</translation></message>
<message><source>{count} piece is listed.</source><translation>列出 {count} 个片段。</translation></message>
<message><source>{count:,} pieces are listed.</source><translation>列出 {count:,} 个片段。</translation></message>
<message><source>The two share {count:,}, which is {share:.0%} of this vocabulary.</source><translation>两者共有 {count:,} 个，占本词表的 {share:.0%}。</translation></message>
<message><source>This piece is in the text once.</source><translation>这个片段在文本中出现 1 次。</translation></message>
<message><source>This piece is in the text {count:,} times.</source><translation>这个片段在文本中出现 {count:,} 次。</translation></message>
<message><source>Why this token</source><translation>为何是这个词元</translation></message>
<message><source>Viterbi table</source><translation>维特比表</translation></message>
<message><source>Best segmentations</source><translation>最佳切法</translation></message>
<message><source>Diagram</source><translation>示意图</translation></message>
<message><source>This text is in no token. Click another to see how it was produced.</source><translation>这段文本不属于任何词元。点击别的词元，看它为何这样切。</translation></message>
<message><source>Click a token, or press Return on it, to see how it was produced.</source><translation>点击一个词元或按回车选中，看它为何这样切。</translation></message>
<message><source>{name}: {sentence}</source><translation>{name}：{sentence}</translation></message>
<message><source>Order</source><translation>顺序</translation></message>
<message><source>Merge</source><translation>合并</translation></message>
<message><source>Learned at step</source><translation>第几步学到</translation></message>
<message><source>The merge's rank in the vocabulary.</source><translation>这次合并在词表中的次序。</translation></message>
<message><source>The best probability before the last piece, from an earlier row, times that of the last piece.</source><translation>最后一个片段之前的最大概率（取自前面某一行），乘以最后一个片段的概率。</translation></message>
<message><source>Position</source><translation>位置</translation></message>
<message><source>Best so far</source><translation>目前最佳</translation></message>
<message><source>The most probable segmentation up to this character.</source><translation>到这个字符为止概率最大的切法。</translation></message>
<message><source>Earlier × last</source><translation>之前 × 末片段</translation></message>
<message><source>Train</source><translation>训练</translation></message>
<message><source>Scripts</source><translation>文字</translation></message>
<message><source>All (or Latin, Han, …)</source><translation>全部（或 Latin, Han…）</translation></message>
<message><source>Adds only pieces of these Unicode scripts, so that other text keeps its ids.</source><translation>只加入这些 Unicode 文字的片段，其他文本的 ID 保持不变。</translation></message>
<message><source>Keeps these Unicode scripts. Unused pieces and characters of other scripts go first.</source><translation>保留这些 Unicode 文字。其他文字中未用到的片段和字符最先删去。</translation></message>
<message><source>Drop unused characters</source><translation>删去未用到的字符</translation></message>
<message><source>Characters that the corpus lacks make room for pieces that it uses.</source><translation>删去语料中没有的字符，为语料用到的片段腾出位置。</translation></message>
<message><source>Its alphabet and special tokens take {size:,} pieces.</source><translation>它的字符表和特殊词元要占 {size:,} 个片段。</translation></message>
<message><source>Down from {size:,} pieces.</source><translation>原有 {size:,} 个片段。</translation></message>
<message><source>Saves {share:.1%} of the corpus's tokens.</source><translation>语料的词元减少 {share:.1%}。</translation></message>
<message><source>Train Again</source><translation>重新训练</translation></message>
<message><source>Add to the Corpus</source><translation>添加到语料</translation></message>
<message><source>Sample corpus</source><translation>示例语料</translation></message>
<message><source>Your own text, or pick a sample</source><translation>用自己的文本，或选示例</translation></message>
<message><source>Type or paste text to learn from, or drop files here.</source><translation>输入或粘贴要学习的文本，或把文件拖到这里。</translation></message>
<message><source>Read as word counts</source><translation>按词频表读取</translation></message>
<message><source>Each line is a word and how often it occurs. Off, it is plain text.</source><translation>每行是一个词和它出现的次数。关闭后按纯文本读取。</translation></message>
<message><source>Add files…</source><translation>添加文件…</translation></message>
<message><source>Preview each source, and set its weight and how it is read.</source><translation>预览每个来源，设置它的权重和读取方式。</translation></message>
<message><source>{count} text…</source><translation>{count} 份文本…</translation></message>
<message><source>{count:,} texts…</source><translation>{count:,} 份文本…</translation></message>
<message><source>Each source is a language. Choose a file for each, all translations of one text. Each merge goes to the language whose file takes the most tokens.</source><translation>每个来源是一种语言。请为每个来源选择一个文件，它们应是同一文本的译文。哪种语言的文件词元最多，下一次合并就归它。</translation></message>
<message><source>Dev texts</source><translation>开发文本</translation></message>
<message><source>Dev text for {name}</source><translation>{name} 的开发文本</translation></message>
<message><source>Use These</source><translation>使用这些</translation></message>
<message><source>Use None</source><translation>不使用</translation></message>
<message><source>No file yet</source><translation>尚未选择文件</translation></message>
<message><source>Keep CRLF Line Ends</source><translation>保留 CRLF 换行</translation></message>
<message><source>How Should This File Be Read?</source><translation>如何读取这个文件？</translation></message>
<message><source>The answer also applies to: {names}</source><translation>此选择也适用于：{names}</translation></message>
<message><source>Leave Out</source><translation>不添加</translation></message>
<message><source>Lessons</source><translation>课程</translation></message>
<message><source>Splitting</source><translation>预切分</translation></message>
<message><source>Load</source><translation>加载</translation></message>
<message><source>Open a file instead…</source><translation>改为打开文件…</translation></message>
<message><source>Cancel</source><translation>取消</translation></message>
<message><source>{size:,}, fixed</source><translation>{size:,}，固定</translation></message>
<message><source>it is loading</source><translation>正在加载</translation></message>
<message><source>Load Again</source><translation>重新加载</translation></message>
<message><source>Regular expression</source><translation>正则表达式</translation></message>
<message><source>Your own pattern</source><translation>自定义规则</translation></message>
<message><source>More</source><translation>更多</translation></message>
<message><source>Train on that sample</source><translation>按此抽样训练</translation></message>
<message><source>Rename</source><translation>重命名</translation></message>
<message><source>Show</source><translation>显示</translation></message>
<message><source>Hide</source><translation>隐藏</translation></message>
<message><source>Decode IDs…</source><translation>解码 ID…</translation></message>
<message><source>Extend on the Corpus</source><translation>用语料扩充</translation></message>
<message><source>Shrink for the Corpus</source><translation>按语料缩减</translation></message>
<message><source>A Real Model…</source><translation>真实模型…</translation></message>
<message><source>Train all</source><translation>全部训练</translation></message>
<message><source>Tokenizers</source><translation>分词器</translation></message>
<message><source>Options</source><translation>选项</translation></message>
<message><source>Use the multilingual split</source><translation>改用多语言切分</translation></message>
<message><source>Following the replay: {size:,} pieces.</source><translation>跟随回放：{size:,} 个片段。</translation></message>
<message><source>Stopped at {size:,} pieces.</source><translation>停在 {size:,} 个片段。</translation></message>
<message><source>The corpus yields only {size:,} pieces.</source><translation>这份语料只能学出 {size:,} 个片段。</translation></message>
<message><source>Pieces after the first {size:,} may cross spaces.</source><translation>前 {size:,} 个之后的片段可以跨越空格。</translation></message>
<message><source>No piece crosses a space up to {size:,} pieces. Train Again moves this transition.</source><translation>前 {size:,} 个片段都不跨越空格。“重新训练”会移动这个过渡点。</translation></message>
<message><source>Trained on a sample of {percent:g}%.</source><translation>用 {percent:g}% 的抽样训练。</translation></message>
<message><source>{count} rare character is left out.</source><translation>略去了 {count} 个罕见字符。</translation></message>
<message><source>{count:,} rare characters are left out.</source><translation>略去了 {count:,} 个罕见字符。</translation></message>
<message><source>This split breaks words at combining marks, such as vowel signs. The corpus has many.</source><translation>这种切分会在元音符号等组合标记处把词断开，而语料中有很多这类标记。</translation></message>
<message><source>Duplicate</source><translation>创建副本</translation></message>
<message><source>Write a message or paste a request to see its tokens.</source><translation>输入消息或粘贴请求，即可查看其词元。</translation></message>
<message><source>Correct the request to see its tokens.</source><translation>修正请求后即可查看其词元。</translation></message>
<message><source>This tokenizer has no chat template.</source><translation>此分词器没有对话模板。</translation></message>
<message><source>{name} is on the Chat page.</source><translation>{name} 已在“对话”页中打开。</translation></message>
<message><source>Add files to see what they cost.</source><translation>添加文件即可查看费用。</translation></message>
<message><source>Add a tokenizer to count these files.</source><translation>添加分词器即可为这些文件计数。</translation></message>
<message><source>There are no files to count in these folders.</source><translation>这些文件夹中没有可计数的文件。</translation></message>
<message><source>These models were not added:{reasons}</source><translation>以下模型未能添加：{reasons}</translation></message>
<message><source>{name} was not added. {reason}</source><translation>未能添加 {name}。{reason}</translation></message>
<message><source>This file holds only ranks. Choose or type the pattern that splits its text.</source><translation>这个文件只有序号表。请选择或输入它的预切分规则。</translation></message>
<message><source>That work is open in another window.</source><translation>那份工作已在另一个窗口中打开。</translation></message>
<message><source>Saved {path}</source><translation>已保存 {path}</translation></message>
<message><source>Looking for the files…</source><translation>正在查找文件…</translation></message>
<message><source>Your work cannot be autosaved. {reason}</source><translation>无法自动保存你的工作。{reason}</translation></message>
<message><source>Saving…</source><translation>正在保存…</translation></message>
<message><source>Hidden, and still in the list of tokenizers: {names}</source><translation>已隐藏，仍在分词器列表中：{names}</translation></message>
<message><source>{name} extended</source><translation>{name} 扩充版</translation></message>
<message><source>{name} shrunk</source><translation>{name} 缩减版</translation></message>
<message><source>your export settings</source><translation>你的导出设置</translation></message>
<message><source>your corpus text</source><translation>你的语料文本</translation></message>
<message><source>Left out {count} entry that is hidden or not text: {names}</source><translation>略去了 {count} 个隐藏的或非文本的条目：{names}</translation></message>
<message><source>Left out {count:,} entries that are hidden or not text: {names}</source><translation>略去了 {count:,} 个隐藏的或非文本的条目：{names}</translation></message>
<message><source>That folder is empty.</source><translation>该文件夹是空的。</translation></message>
<message><source>The text is one file at a time, so the first was opened.</source><translation>文本一次只能是一个文件，所以打开了第一个。</translation></message>
<message><source>your earlier chat</source><translation>之前的对话</translation></message>
<message><source>The chat is one request at a time, so the first file was opened.</source><translation>对话一次只能有一个请求，因此打开了第一个文件。</translation></message>
<message><source>{count:,} files</source><translation>{count:,} 个文件</translation></message>
<message><source>Charts</source><translation>图表</translation></message>
<message><source>Size adviser</source><translation>词表大小建议</translation></message>
<message><source>Replay</source><translation>回放</translation></message>
<message><source>Compare</source><translation>对比</translation></message>
<message><source>Build</source><translation>构建</translation></message>
<message><source>Learn</source><translation>学习</translation></message>
<message><source>Undo</source><translation>撤销</translation></message>
<message><source>Removed {name}.</source><translation>已移除 {name}。</translation></message>
<message><source>Point at a token to see its id, piece and bytes. Click it to see why it was chosen.</source><translation>指向词元可看到它的 ID、片段和字节。点击可看它为何这样切。</translation></message>
<message><source>Point at a token to see its id, piece and bytes. Outlined tokens are overhead.</source><translation>指向词元可查看其 ID、片段和字节。虚线框内的词元是开销。</translation></message>
<message><source>Point at a token to see its id, piece and bytes.</source><translation>指向词元可查看其 ID、片段和字节。</translation></message>
<message><source>{count} token in {name}</source><translation>在 {name} 中为 {count} 个词元</translation></message>
<message><source>{count:,} tokens in {name}</source><translation>在 {name} 中为 {count:,} 个词元</translation></message>
<message><source>In no token: this text is dropped</source><translation>不属于任何词元：这段文本被丢弃</translation></message>
<message><source>id {ids} · piece {pieces} · bytes {bytes}</source><translation>ID {ids} · 片段 {pieces} · 字节 {bytes}</translation></message>
<message><source>ids {ids} · pieces {pieces} · bytes {bytes}</source><translation>ID {ids} · 片段 {pieces} · 字节 {bytes}</translation></message>
<message><source>Click to see the decoded text against the original.</source><translation>点击可对照解码结果与原文。</translation></message>
<message><source>Type or paste a text to see its tokens.</source><translation>输入或粘贴文本，即可看到它的词元。</translation></message>
<message><source>Dropout</source><translation>随机切分</translation></message>
<message><source>Seed</source><translation>种子</translation></message>
<message><source>Sample again</source><translation>重新采样</translation></message>
<message><source>BPE skips merges and Unigram samples. Others are unchanged.</source><translation>BPE 会跳过一些合并，Unigram 会抽取一种切法，其他算法不变。</translation></message>
<message><source>Every tokenizer is hidden. Choose Show in the menu of its card.</source><translation>所有分词器都已隐藏。请在其卡片的菜单中选择“显示”。</translation></message>
<message><source>Add a tokenizer to see this text's tokens.</source><translation>添加分词器，即可看到这段文本被切成词元。</translation></message>
<message><source>Parts</source><translation>分块</translation></message>
<message><source>Max tokens</source><translation>最大词元数</translation></message>
<message><source>Overlap</source><translation>重叠</translation></message>
<message><source>The most tokens in a part, as it encodes alone.</source><translation>每块单独编码时的最大词元数。</translation></message>
<message><source>The most tokens that a part repeats of the one before.</source><translation>每块最多重复上一块的多少个词元。</translation></message>
<message><source>Split Again</source><translation>重新分块</translation></message>
<message><source>Copy Part</source><translation>复制此块</translation></message>
<message><source>Copy All</source><translation>全部复制</translation></message>
<message><source>Copy all parts as JSON Lines.</source><translation>以 JSON Lines 格式复制所有块。</translation></message>
<message><source>Save</source><translation>保存</translation></message>
<message><source>As JSON Lines…</source><translation>保存为 JSON Lines…</translation></message>
<message><source>As One File Each…</source><translation>每块保存为一个文件…</translation></message>
<message><source>Part</source><translation>块</translation></message>
<message><source>{count} part</source><translation>{count} 块</translation></message>
<message><source>{count:,} parts</source><translation>{count:,} 块</translation></message>
<message><source>Splitting…</source><translation>正在分块…</translation></message>
<message><source>There is no text to split.</source><translation>没有可分块的文本。</translation></message>
<message><source>Copied part {number:,}.</source><translation>已复制第 {number:,} 块。</translation></message>
<message><source>Copied all parts as JSON Lines.</source><translation>已以 JSON Lines 格式复制所有块。</translation></message>
<message><source>Copying…</source><translation>正在复制…</translation></message>
<message><source>Save the Parts</source><translation>保存分块</translation></message>
<message><source>Choose Where to Put the Folder of Parts</source><translation>选择分块文件夹的存放位置</translation></message>
<message><source>Position in the text</source><translation>在文本中的位置</translation></message>
<message><source>Open Text</source><translation>打开文本</translation></message>
<message><source>Type or paste a text, or drop a file here.</source><translation>输入或粘贴文本，或把文件拖到这里。</translation></message>
<message><source>{count} character</source><translation>{count} 个字符</translation></message>
<message><source>{count:,} characters</source><translation>{count:,} 个字符</translation></message>
<message><source>{count} byte</source><translation>{count} 字节</translation></message>
<message><source>{count:,} bytes</source><translation>{count:,} 字节</translation></message>
<message><source>token</source><translation>个词元</translation></message>
<message><source>tokens</source><translation>个词元</translation></message>
<message><source>bytes/token</source><translation>字节/词元</translation></message>
<message><source>of {total} selected</source><translation>已选，共 {total}</translation></message>
<message><source>of {total}</source><translation>共 {total}</translation></message>
<message><source>Copy Text</source><translation>复制文本</translation></message>
<message><source>Copy IDs as JSON</source><translation>以 JSON 复制 ID</translation></message>
<message><source>Copy Pieces as JSON</source><translation>以 JSON 复制片段</translation></message>
<message><source>Select &amp;All</source><translation>全选(&amp;A)</translation></message>
<message><source>Most Probable Segmentations…</source><translation>最可能的切法…</translation></message>
<message><source>{count} bytes</source><translation>{count} 字节</translation></message>
<message><source>{size:.0f} KB</source><translation>{size:.0f} KB</translation></message>
<message><source>{size:.1f} MB</source><translation>{size:.1f} MB</translation></message>
<message><source>{size:.1f} GB</source><translation>{size:.1f} GB</translation></message>
<message><source>Copy the code</source><translation>复制代码</translation></message>
<message><source>Folder:</source><translation>文件夹：</translation></message>
<message><source>&amp;Undo</source><translation>撤销(&amp;U)</translation></message>
<message><source>&amp;Redo</source><translation>重做(&amp;R)</translation></message>
<message><source>Cu&amp;t</source><translation>剪切(&amp;T)</translation></message>
<message><source>&amp;Copy</source><translation>复制(&amp;C)</translation></message>
<message><source>&amp;Paste</source><translation>粘贴(&amp;P)</translation></message>
<message><source>Copy the install command</source><translation>复制安装命令</translation></message>
<message><source>Working… {share:.0%}</source><translation>正在处理… {share:.0%}</translation></message>
<message><source>Compiling…</source><translation>编译中…</translation></message>
<message><source>Smaller sizes…</source><translation>计算较小词表…</translation></message>
<message><source>Downloading…</source><translation>下载中…</translation></message>
<message><source>Loading…</source><translation>加载中…</translation></message>
<message><source>Not trained</source><translation>未训练</translation></message>
<message><source>Training…</source><translation>训练中…</translation></message>
<message><source>Ready</source><translation>就绪</translation></message>
<message><source>Stopped</source><translation>已停止</translation></message>
<message><source>Hidden</source><translation>已隐藏</translation></message>
<message><source>Ready · {seconds:.1f} s</source><translation>就绪 · {seconds:.1f} 秒</translation></message>
<message><source>Pretrained</source><translation>预训练</translation></message>
<message><source>Compiling the tokenizer code for this machine. This happens only once.</source><translation>正在为本机编译分词器代码，只需编译一次。</translation></message>
<message><source>Reading the corpus for {name}: {share:.0%}</source><translation>正在为 {name} 读取语料：{share:.0%}</translation></message>
<message><source>Pruning {name} further, for the smaller sizes</source><translation>正在对 {name} 继续剪枝，以得到较小的词表</translation></message>
<message><source>Downloading {name}: {size}</source><translation>正在下载 {name}：{size}</translation></message>
<message><source>Loading {name}…</source><translation>正在加载 {name}…</translation></message>
<message><source>Training {name}: {size:,} pieces, on the way to {goal:,}</source><translation>正在训练 {name}：已有 {size:,} 个片段，目标 {goal:,}</translation></message>
<message><source>Training {name}…</source><translation>正在训练 {name}…</translation></message>
<message><source>Waiting for its turn…</source><translation>正在排队…</translation></message>
<message><source>Not loaded. Press Load in the sidebar.</source><translation>尚未加载。请在侧栏点击“加载”。</translation></message>
<message><source>Not trained yet. Press Train in the sidebar.</source><translation>尚未训练。请在侧栏点击“训练”。</translation></message>
<message><source>≠ Form</source><translation>≠ 形式</translation></message>
<message><source>Loses {count:,}</source><translation>丢失 {count:,}</translation></message>
<message><source>{name} is a project, so the other files were left out.</source><translation>{name} 是一个项目，因此未添加其他文件。</translation></message>
<message><source>Opening…</source><translation>正在打开…</translation></message>
<message><source>Your work cannot be kept for the next start. {reason}</source><translation>无法把你的工作保留到下次启动。{reason}</translation></message>
<message><source>There is not enough memory. Try a smaller text.</source><translation>内存不足。请换一段较小的文本。</translation></message>
<message><source>An unexpected error: {error!r}</source><translation>意外的错误：{error!r}</translation></message>
<message><source>How do these tokenizers differ?</source><translation>这些分词器有什么不同？</translation></message>
<message><source>What will this text cost, and does it fit?</source><translation>这段文本要花多少钱，放得下吗？</translation></message>
<message><source>Train a tokenizer to ship.</source><translation>训练一个可以交付的分词器。</translation></message>
<message><source>How do tokenizers work?</source><translation>分词器是怎样工作的？</translation></message>
<message><source>Add Model…</source><translation>添加模型…</translation></message>
<message><source>Show spaces</source><translation>显示空白</translation></message>
<message><source>Segment at random, as in subword regularization.</source><translation>随机切分，即子词正则化。</translation></message>
<message><source>Split to fit</source><translation>按长度分块</translation></message>
<message><source>Split the text into parts of at most so many tokens.</source><translation>把文本分成若干块，每块不超过指定的词元数。</translation></message>
<message><source>See how GPT-4o, Llama or Qwen splits this text.</source><translation>看看 GPT-4o、Llama 或 Qwen 怎样切分这段文本。</translation></message>
<message><source>Add a real model</source><translation>添加真实模型</translation></message>
<message><source>Dismiss</source><translation>不再显示</translation></message>
<message><source>{name} could not be downloaded, as its server cannot be reached ({reason}). Check the network or the Hub mirror, or open a file instead.</source><translation>无法下载 {name}，连不上它的服务器（{reason}）。请检查网络或 Hub 镜像，或改为打开文件。</translation></message>
<message><source>The Hub has no repository {name}, or it is private. Check the name, which looks like owner/model, log in with `hf auth login`, or open a file instead.</source><translation>Hub 上没有 {name} 这个仓库，或它是私有的。请检查名称（形如 owner/model），用 `hf auth login` 登录，或改为打开文件。</translation></message>
<message><source>The Hub has no revision {name}. Check the branch, tag or commit after the @.</source><translation>Hub 上没有版本 {name}。请检查 @ 后面的分支、标签或提交。</translation></message>
<message><source>{name} is gated. Accept its terms on its Hugging Face page and log in with `hf auth login`, or open a file instead.</source><translation>{name} 是受限模型。请在它的 Hugging Face 页面接受条款并用 `hf auth login` 登录，或改为打开文件。</translation></message>
<message><source>The server asks for a valid login to download {name} (HTTP 401). Log in with `hf auth login`, or open a file instead.</source><translation>服务器要求有效登录才能下载 {name}（HTTP 401）。请用 `hf auth login` 登录，或改为打开文件。</translation></message>
<message><source>The server refuses access to {name} (HTTP 403). Check your token's permissions, the proxy or the Hub mirror, or open a file instead.</source><translation>服务器拒绝访问 {name}（HTTP 403）。请检查访问令牌的权限、代理或 Hub 镜像，或改为打开文件。</translation></message>
<message><source>The server has had too many requests to send {name} (HTTP 429). Wait a few minutes and try again.</source><translation>服务器收到的请求过多，无法发送 {name}（HTTP 429）。请等几分钟再试。</translation></message>
<message><source>{name} has no tokenizer file (looked for {reason}). Check the name, or open a file instead.</source><translation>{name} 没有分词器文件（已查找 {reason}）。请检查名称，或改为打开文件。</translation></message>
<message><source>The tokenizer file of {name} is implausibly large. Open a file instead.</source><translation>{name} 的分词器文件大得不合常理。请改为打开文件。</translation></message>
<message><source>The download of {name} arrived damaged. Try again, or open a file instead.</source><translation>{name} 下载后已损坏。请重试，或改为打开文件。</translation></message>
<message><source>{name} could not be saved ({reason}). Check that the cache folder can be written and has room, or open a file instead.</source><translation>无法保存 {name}（{reason}）。请确认缓存文件夹可写且有空间，或改为打开文件。</translation></message>
<message><source>The download of {name} timed out. Try again, or open a file instead.</source><translation>下载 {name} 超时。请重试，或改为打开文件。</translation></message>
<message><source>{name} could not be downloaded ({reason}). You can open a file instead.</source><translation>无法下载 {name}（{reason}）。可以改为打开文件。</translation></message>
<message><source>tiktoken knows no model or encoding called {name!r}. Try one such as gpt-4o or cl100k_base, or open a file instead.</source><translation>tiktoken 不认识名为 {name!r} 的模型或编码。请试试 gpt-4o 或 cl100k_base 等，或改为打开文件。</translation></message>
<message><source>{name} was opened from the cache, which may hold only {file} and lack its other tokenizer files. Its ids may differ from the model's until a download succeeds. {reason}</source><translation>{name} 是从缓存打开的，缓存中可能只有 {file}，缺少其他分词器文件。在下载成功之前，其 ID 可能与模型的不同。{reason}</translation></message>
<message><source>{reason} Your Hub token was not sent to the mirror. You can allow that in Add Model.</source><translation>{reason}你的 Hub 访问令牌没有发送给镜像。可以在“添加模型”中允许发送。</translation></message>
<message><source>The download of {name} is damaged or unusable. {reason} You can open a file instead.</source><translation>下载的 {name} 已损坏或无法使用。{reason}你可以改为打开文件。</translation></message>
<message><source>There is no file {name}. For a Hugging Face repository, say hf:{name}.</source><translation>没有 {name} 这个文件。若指 Hugging Face 仓库，请写 hf:{name}。</translation></message>
<message><source>{name!r} is neither a file nor a known model. Did you mean {similar}? For another model, give a path or hf:OWNER/MODEL.</source><translation>{name!r} 既不是文件，也不是已知的模型。是否指 {similar}？若是其他模型，请给出路径或 hf:OWNER/MODEL。</translation></message>
<message><source>{name!r} is neither a file nor a known model. Give a path, tiktoken:NAME, hf:OWNER/MODEL or one of {known}.</source><translation>{name!r} 既不是文件，也不是已知的模型。请给出路径、tiktoken:NAME、hf:OWNER/MODEL，或 {known} 之一。</translation></message>
<message><source>A call needs the name or file of the original. Export it, add that file as a model, and adapt that.</source><translation>命令或代码需要原分词器的名称或文件。请先导出原分词器，把该文件添加为模型，再对它扩充或缩减。</translation></message>
<message><source>the original's source is not known</source><translation>原分词器的来源未知</translation></message>
<message><source>not trained yet</source><translation>尚未训练</translation></message>
<message><source>The call names the files of {folder} one by one. Their weighted counts are then rounded for each file, so the vocabulary may differ a little.</source><translation>复制的内容逐个列出了 {folder} 中的文件。加权后的计数会按文件分别取整，因此词表可能略有不同。</translation></message>
<message><source>{name} has changed since the training, so the vocabulary may differ.</source><translation>{name} 在训练之后有改动，因此词表可能不同。</translation></message>
<message><source>A call reads all files in one encoding, and this corpus has {names}. Convert the files to UTF-8.</source><translation>命令或代码用同一种编码读取所有文件，而这份语料含有 {names}。请把文件转换为 UTF-8。</translation></message>
<message><source>A call reads the same field from all files of records, and this corpus uses several. Give the field one name in all of them.</source><translation>命令或代码从所有记录文件中读取同一个字段，而这份语料用了多个字段。请统一各文件中的字段名。</translation></message>
<message><source>A call cannot be told how to read {name} alone, and the other files are of another kind. Convert the files to one kind.</source><translation>命令或代码无法单独指定 {name} 的读取方式，而其他文件属于另一种类型。请把文件转换为同一种类型。</translation></message>
<message><source>{path} is part of the corpus. Choose another name for the output.</source><translation>{path} 是语料的一部分。请为输出文件另选一个名称。</translation></message>
<message><source>A call would name the files of a folder one by one, and each would be a language. Remove the folder from the corpus, and add it again.</source><translation>调用会逐个列出文件夹里的文件，每个文件都会被当作一种语言。请从语料中移除该文件夹，再重新添加。</translation></message>
<message><source>This Unigram vocabulary was cut down from {size:,} pieces. The command trains straight to the smaller size, so some pieces may differ. For the same pieces, choose Train Again first, or use Copy as Python.</source><translation>这个 Unigram 词表是从 {size:,} 个片段剪枝得到的。命令会直接训练到较小的大小，因此部分片段可能不同。要得到相同的片段，请先选择“重新训练”，或使用“复制为 Python 代码”。</translation></message>
<message><source>The command reads the chat template from {name}. Copy your template there.</source><translation>该命令从 {name} 读取对话模板。请把你的模板复制到该文件。</translation></message>
<message><source>Windows PowerShell would drop the quotation mark in {word}. Use Copy as Python.</source><translation>Windows PowerShell 会丢掉 {word} 中的引号。请使用“复制为 Python 代码”。</translation></message>
<message><source>A command reads dev texts only from files. Use Copy as Python.</source><translation>命令只能从文件读取开发文本。请使用“复制为 Python 代码”。</translation></message>
<message><source>A command would split the special token {token} at its comma. Use Copy as Python.</source><translation>命令会在逗号处拆开特殊词元 {token}。请使用“复制为 Python 代码”。</translation></message>
<message><source>{name} is damaged, or is not a tokstudio project ({reason}). It was left as it is.</source><translation>{name} 已损坏，或不是 tokstudio 项目（{reason}）。文件未作改动。</translation></message>
<message><source>{name} unpacks to over {limit} GB, which is the limit for a project.</source><translation>{name} 解压后超过了项目的上限 {limit} GB。</translation></message>
<message><source>{name} was saved by {program}, in format {version}. Update tokstudio to open it. The file was left as it is.</source><translation>{name} 由 {program} 保存，格式版本为 {version}。请升级 tokstudio 后再打开。文件未作改动。</translation></message>
<message><source>The project is over the limit of {limit} GB. Remove some of its tokenizers.</source><translation>项目超过了 {limit} GB 的上限。请移除其中一些分词器。</translation></message>
<message><source>not loaded yet</source><translation>尚未加载</translation></message>
<message><source>the corpus is empty</source><translation>语料为空</translation></message>
<message><source>Name one of the project's tokenizers, as in {path}#NAME. It has: {known}.</source><translation>请指定项目中的一个分词器，如 {path}#NAME。项目中有：{known}。</translation></message>
<message><source>Correct the settings of {name} on the window's Export tab. {reason}</source><translation>请在窗口的“导出”标签页中更正 {name} 的设置。{reason}</translation></message>
<message><source>A command cannot read the text in the corpus editor. Save it as a file, and choose that.</source><translation>命令无法读取语料编辑器中的文本。请把它保存为文件，再选择该文件。</translation></message>
<message><source>Autosaved work is damaged ({reason}). The file was moved to {path}.</source><translation>自动保存的工作已损坏（{reason}）。文件已移至 {path}。</translation></message>
<message><source>{name} was changed by another window or program since you opened it. Use Save As, so that neither is lost.</source><translation>自你打开以来，{name} 已被另一个窗口或程序改动。请用“另存为”，以免丢失任何一方。</translation></message>
<message><source>Another job is writing to {folder}. Wait for it, or choose another folder.</source><translation>另一个任务正在写入 {folder}。请等它结束，或选择其他文件夹。</translation></message>
<message><source>Its tokenizer is different.</source><translation>它的分词器不同。</translation></message>
<message><source>Its corpus is different, or has been modified since.</source><translation>它的语料不同，或语料此后被修改过。</translation></message>
<message><source>It has the layout {layout}, {tokens:,} tokens a shard and the separator {separator!r}.</source><translation>它的布局是 {layout}，每个分片 {tokens:,} 个词元，分隔符是 {separator!r}。</translation></message>
<message><source>{folder} holds the shards of another job. {difference} Choose another folder, or delete this one.</source><translation>{folder} 中存有另一个任务的分片。{difference}请选择其他文件夹，或删除这个文件夹。</translation></message>
<message><source>{folder} already holds {name}, which another job wrote. Choose an empty folder.</source><translation>{folder} 中已有另一个任务写入的 {name}。请选择空文件夹。</translation></message>
<message><source>The layout is one of {known}, not {value!r}.</source><translation>布局应是 {known} 之一，而不是 {value!r}。</translation></message>
<message><source>A shard holds a whole number of tokens from 1 to {most:,}, not {value!r}.</source><translation>每个分片的词元数应是 1 至 {most:,} 的整数，而不是 {value!r}。</translation></message>
<message><source>The {layout} layout has 16 bits for an id, which hold up to 65,535, but this tokenizer's ids run to {last:,}. Choose another layout, such as npy.</source><translation>{layout} 布局用 16 位存放 ID，最大为 65,535，但这个分词器的 ID 最大到 {last:,}。请选择其他布局，例如 npy。</translation></message>
<message><source>The separator {token!r} is not a token of this tokenizer. Give one as the vocabulary spells it, or an empty one for none.</source><translation>分隔符 {token!r} 不是这个分词器的词元。请按词表中的写法给出，或留空表示不用分隔符。</translation></message>
<message><source>Shards hold each document once, so weights, shares, a temperature and a sample do not apply. Remove them, and mix the sources when you train the model.</source><translation>每篇文档在分片中只出现一次，因此权重、占比、温度和抽样都不适用。请去掉它们，在训练模型时再混合各个来源。</translation></message>
<message><source>{name} is a table of word counts, which has no documents. Leave it out, or read it as plain text.</source><translation>{name} 是词频表，其中没有文档。请去掉它，或按纯文本读取。</translation></message>
<message><source>Word counts have no documents to tokenize. Give texts or files.</source><translation>词频中没有可供分词的文档。请提供文本或文件。</translation></message>
<message><source>{name} has changed since it was opened. Open it again, and write to an empty folder.</source><translation>{name} 在打开之后有改动。请重新打开它，并写入空文件夹。</translation></message>
<message><source>These ids take 32 bits, which llm.c reads in Python but not in its C loader.</source><translation>这些 ID 占 32 位，llm.c 的 Python 代码可以读取，但它的 C 加载器不能。</translation></message>
<message><source>Cannot write to {folder}: {reason}. Put that right and run the job again to resume it, or choose another folder.</source><translation>无法写入 {folder}：{reason}。解决后再次运行该任务即可继续，或选择其他文件夹。</translation></message>
<message><source>A document is over {limit} MB, and this tokenizer cannot encode it in parts. Split it into smaller files or records.</source><translation>有一篇文档超过 {limit} MB，而这个分词器无法对它分段编码。请把它拆成较小的文件或记录。</translation></message>
<message><source>The corpus has no text to tokenize.</source><translation>语料中没有可供分词的文本。</translation></message>
<message><source>A job writes at most {most:,} shards. Make them larger.</source><translation>一个任务最多写入 {most:,} 个分片。请增大分片。</translation></message>
<message><source>{name} in {folder} is missing or damaged. Delete the folder to start again, or choose another.</source><translation>{folder} 中的 {name} 缺失或已损坏。请删除该文件夹后重新开始，或选择其他文件夹。</translation></message>
<message><source>The chat template refuses this request: {reason}</source><translation>对话模板拒绝了这个请求：{reason}</translation></message>
<message><source>The chat template is not valid Jinja. Line {reason}</source><translation>对话模板不是有效的 Jinja。行 {reason}</translation></message>
<message><source>The chat template was stopped after {seconds:.0f} seconds. Use another template.</source><translation>对话模板运行 {seconds:.0f} 秒后被停止。请换一个模板。</translation></message>
<message><source>The chat template was stopped, as it needs over {size:,} MB. Use another template.</source><translation>对话模板需要超过 {size:,} MB 内存，已被停止。请换一个模板。</translation></message>
<message><source>The chat template was stopped, as it writes over {most:,} characters. Use another template.</source><translation>对话模板的输出超过 {most:,} 个字符，已被停止。请换一个模板。</translation></message>
<message><source>The process that renders the chat template ended without an answer.</source><translation>渲染对话模板的进程没有返回结果就结束了。</translation></message>
<message><source>The chat template fails on this request: {reason}</source><translation>对话模板处理这个请求时出错：{reason}</translation></message>
<message><source>Give a list of one or more messages, each a dict with a role and content.</source><translation>请提供至少含一条消息的列表，每条消息是带有 role 和 content 的字典。</translation></message>
<message><source>Give the tools as a list of dicts, each a JSON schema.</source><translation>请以字典列表提供工具，每个字典是一个 JSON Schema。</translation></message>
<message><source>Messages and tools can hold only JSON values: {reason}</source><translation>消息和工具只能包含 JSON 值：{reason}</translation></message>
<message><source>{name} does not hold one chat template. Choose a file such as chat_template.jinja.</source><translation>{name} 中没有唯一的对话模板。请选择 chat_template.jinja 这样的文件。</translation></message>
<message><source>There is no {role} to add. Set it to one of the special tokens.</source><translation>没有可添加的 {role}。请把它设为某个特殊词元。</translation></message>
<message><source>{name} is not a setting of a tokenizer. The settings are {known}.</source><translation>{name} 不是分词器的设置项。设置项有 {known}。</translation></message>
<message><source>{name} must be one of this tokenizer's special tokens, and {value!r} is not.</source><translation>{name} 必须是这个分词器的特殊词元，而 {value!r} 不是。</translation></message>
<message><source>A chat template is Jinja text or a Path, not {kind}.</source><translation>对话模板应为 Jinja 文本或 Path，而不是 {kind}。</translation></message>
<message><source>This chat template has no Jinja in it. To read a file, give a Path.</source><translation>这个对话模板不含 Jinja。要读取文件，请传入 Path。</translation></message>
<message><source>model_max_length is a whole number above 0, not {value!r}.</source><translation>model_max_length 应为大于 0 的整数，而不是 {value!r}。</translation></message>
<message><source>There is no pattern called {name!r}. Give one of {known}, or a regular expression. To match this very text, write (?:{name}).</source><translation>没有名为 {name!r} 的模式。请给出 {known} 之一，或一个正则表达式。若要匹配这段文字本身，请写 (?:{name})。</translation></message>
<message><source>{library} gave up on this text ({reason}). Try a shorter part of it.</source><translation>{library} 无法处理这段文本（{reason}）。请试试较短的一部分。</translation></message>
<message><source>A single word of the text is over the limit of {limit} MB. Split the text in another way.</source><translation>文本中有一个词超过了 {limit} MB 的上限。请换一种预切分方式。</translation></message>
<message><source>“{pattern}” is not a valid regular expression ({reason}). Mend it, or split by gpt-4 or gpt-2.</source><translation>“{pattern}”不是有效的正则表达式（{reason}）。请改正它，或按 gpt-4、gpt-2 切分。</translation></message>
<message><source>This tokenizer's pattern skips parts of the text. Give it one that matches all.</source><translation>这个分词器的规则会跳过部分文本。请给它一个能匹配全部文本的规则。</translation></message>
<message><source>“{pattern}” is too much for this text ({reason}). Avoid a repeat inside a repeat.</source><translation>“{pattern}”处理这段文本的开销太大（{reason}）。请避免在重复里再套重复。</translation></message>
<message><source>The text is over the limit of {limit} MB. Take a part of it.</source><translation>文本超过了 {limit} MB 的上限。请只取一部分。</translation></message>
<message><source>{name} is a whole number from {least} to {most:,}, not {value!r}.</source><translation>{name} 应为 {least} 到 {most:,} 之间的整数，而不是 {value!r}。</translation></message>
<message><source>Give the special tokens as a list of texts, none of them blank.</source><translation>请以文本列表给出特殊词元，且不能有空白项。</translation></message>
<message><source>Dropout is a number from 0 to 1, not {value!r}.</source><translation>随机丢弃率应在 0 到 1 之间，而不是 {value!r}。</translation></message>
<message><source>A seed is a whole number, not {value!r}.</source><translation>种子应是整数，而不是 {value!r}。</translation></message>
<message><source>This tokenizer segments a text in only one way. Leave dropout at 0.</source><translation>这个分词器对一段文本只有一种切分。请把 dropout 保持为 0。</translation></message>
<message><source>Give a list of texts, not {kind}.</source><translation>请给出文本列表，而不是 {kind}。</translation></message>
<message><source>decode takes a list of ids, such as [3], not {kind}.</source><translation>decode 接受 ID 的列表，例如 [3]，而不是 {kind}。</translation></message>
<message><source>{id} is not an id of this tokenizer, whose ids run from 0 to {last:,}.</source><translation>{id} 不是这个分词器的 ID，它的 ID 从 0 到 {last:,}。</translation></message>
<message><source>Only a Unigram model gives its segmentations probabilities.</source><translation>只有 Unigram 模型的切分带有概率。</translation></message>
<message><source>Ask for at least one segmentation, and keep their number times the text's bytes within {most:,}.</source><translation>至少要一种切分，且切分数乘以文本字节数不能超过 {most:,}。</translation></message>
<message><source>Only a trained tokenizer holds smaller sizes. Shrink this one instead.</source><translation>只有训练得到的分词器才含有更小的词表。请改用缩减。</translation></message>
<message><source>This run holds the sizes from {smallest:,} to {largest:,}, not {size!r}. For a larger one, train again.</source><translation>这次训练包含 {smallest:,} 到 {largest:,} 的大小，不含 {size!r}。要更大的词表，请重新训练。</translation></message>
<message><source>There is no algorithm called {name!r}. Choose one of {known}.</source><translation>没有名为 {name!r} 的算法。请从 {known} 中选择。</translation></message>
<message><source>Give a vocabulary size or a number of merges, but not both.</source><translation>请指定词表大小或合并次数，二者只能选一个。</translation></message>
<message><source>A size is a positive whole number of at most {most:,}, not {value!r}.</source><translation>大小应是不超过 {most:,} 的正整数，而不是 {value!r}。</translation></message>
<message><source>A vocabulary of {size:,} cannot hold this corpus's alphabet and the special tokens. The smallest size that works is {smallest:,}. Or lower the character coverage, to leave out rare characters.</source><translation>大小为 {size:,} 的词表放不下这份语料的字符表和特殊词元。可用的最小值是 {smallest:,}。也可以降低字符覆盖率，略去罕见字符。</translation></message>
<message><source>A vocabulary of {size:,} is too small. The smallest size that works is {smallest:,}.</source><translation>大小为 {size:,} 的词表太小。可用的最小值是 {smallest:,}。</translation></message>
<message><source>{algorithm} has no option {name!r}. {reason}</source><translation>{algorithm} 没有选项 {name!r}。{reason}</translation></message>
<message><source>{algorithm} has no option {name!r}. Its options are {known}.</source><translation>{algorithm} 没有 {name!r} 这个选项。它的选项有 {known}。</translation></message>
<message><source>End mark</source><translation>词尾标记</translation></message>
<message><source>End each word with the symbol &lt;/w&gt;.</source><translation>在每个词的末尾加上符号 &lt;/w&gt;。</translation></message>
<message><source>Classic BPE</source><translation>经典 BPE</translation></message>
<message><source>Merges the most frequent pair of characters, in words split at white space.</source><translation>按空白分出词，再反复合并出现最多的字符对。</translation></message>
<message><source>How numbers are split: into single digits, or into threes from the left or from the right.</source><translation>数字的切分方式：逐位切分，或从左、从右每三位一组。</translation></message>
<message><source>Single: 1 2 3 4</source><translation>逐位：1 2 3 4</translation></message>
<message><source>Left: 123 4</source><translation>从左：123 4</translation></message>
<message><source>Right: 1 234</source><translation>从右：1 234</translation></message>
<message><source>Whole characters</source><translation>保持字符完整</translation></message>
<message><source>Learn no piece that mixes part of one character with another character.</source><translation>不学习把某个字符的一部分与其他字符混在一起的片段。</translation></message>
<message><source>Special tokens first</source><translation>特殊词元排在最前</translation></message>
<message><source>Give the special tokens the first ids instead of the last, as tekken.json requires.</source><translation>让特殊词元使用最前面的 ID，而不是最后面的。tekken.json 要求如此。</translation></message>
<message><source>A rule for digits works only with a named split. Leave it unset, and write the rule into your own pattern.</source><translation>数字规则只适用于内置的切分方式。请不要设置它，而把数字的切法写进自定义规则。</translation></message>
<message><source>Byte-level BPE</source><translation>字节级 BPE</translation></message>
<message><source>Merges the most frequent pair of bytes. Any text decodes back exactly.</source><translation>反复合并出现最多的字节对。任何文本都能原样还原。</translation></message>
<message><source>One token a character: a tiny vocabulary, and long sequences.</source><translation>一个字符一个词元：词表极小，序列很长。</translation></message>
<message><source>{name} is a whole number from 1 to {most:,}, not {value!r}.</source><translation>{name} 应是 1 到 {most:,} 之间的整数，而不是 {value!r}。</translation></message>
<message><source>{name} is a number above 0 and at most 1, not {value!r}.</source><translation>{name} 应大于 0 且不超过 1，而不是 {value!r}。</translation></message>
<message><source>{name} is one of {choices}, not {value!r}.</source><translation>{name} 应是 {choices} 之一，而不是 {value!r}。</translation></message>
<message><source>{name} is one of {choices} or a regular expression, not {value!r}.</source><translation>{name} 应是 {choices} 之一或正则表达式，而不是 {value!r}。</translation></message>
<message><source>{name} is a list of tokens, not {value!r}.</source><translation>{name} 应是词元的列表，而不是 {value!r}。</translation></message>
<message><source>{name} is a list with one text or Path for each source.</source><translation>{name} 应是一个列表，每个来源对应一段文本或一个 Path。</translation></message>
<message><source>A dev text is a str, a Path or a list of str, not {kind}.</source><translation>开发文本应是 str、Path 或 str 的列表，而不是 {kind}。</translation></message>
<message><source>{token!r} cannot be a special token, as an ordinary piece could be spelled the same. Choose a longer name, such as &lt;pad&gt;.</source><translation>{token!r} 不能作特殊词元，因为普通片段可能与它写法相同。请取一个更长的名字，如 &lt;pad&gt;。</translation></message>
<message><source>{token!r} cannot be a special token here, as ordinary text would match it. Give it a name in brackets, such as &lt;pad&gt;.</source><translation>{token!r} 在这里不能作特殊词元，因为普通文本会与它匹配。请取一个带括号的名字，如 &lt;pad&gt;。</translation></message>
<message><source>Control tokens, such as &lt;pad&gt;.</source><translation>控制用的词元，例如 &lt;pad&gt;。</translation></message>
<message><source>Minimum frequency</source><translation>最低频次</translation></message>
<message><source>A piece is learned only if it occurs this often.</source><translation>片段至少出现这么多次才会被学到。</translation></message>
<message><source>Longest piece</source><translation>最大片段长度</translation></message>
<message><source>In characters, or in bytes for byte-level BPE.</source><translation>按字符计；字节级 BPE 按字节计。</translation></message>
<message><source>No limit</source><translation>不限</translation></message>
<message><source>Lower case</source><translation>转为小写</translation></message>
<message><source>Turn all text into lower case first.</source><translation>先把全部文本转为小写。</translation></message>
<message><source>Normalization</source><translation>规范化</translation></message>
<message><source>The Unicode form that all text is put into first.</source><translation>先把全部文本转成这种 Unicode 形式。</translation></message>
<message><source>Character coverage</source><translation>字符覆盖率</translation></message>
<message><source>The share of the corpus that the alphabet must cover. The rarest characters are left out.</source><translation>字符表必须能拼出的语料比例。最罕见的字符会被略去。</translation></message>
<message><source>GPT-4's pattern</source><translation>GPT-4 的规则</translation></message>
<message><source>GPT-2's pattern</source><translation>GPT-2 的规则</translation></message>
<message><source>GPT-4o's pattern</source><translation>GPT-4o 的模式</translation></message>
<message><source>Llama 3's pattern</source><translation>Llama 3 的规则</translation></message>
<message><source>Qwen's pattern</source><translation>Qwen 的模式</translation></message>
<message><source>Tekken's pattern</source><translation>Tekken 的模式</translation></message>
<message><source>Multilingual</source><translation>多语言</translation></message>
<message><source>At white space</source><translation>按空白</translation></message>
<message><source>Also at punctuation</source><translation>按空白和标点</translation></message>
<message><source>How text is split into words, which no piece crosses.</source><translation>怎样把文本分成词。片段不会跨越词的边界。</translation></message>
<message><source>The same text in each language: one for each source, in the order of the sources.</source><translation>同一文本的各语言版本：每个来源一份，顺序与来源相同。</translation></message>
<message><source>Parity-aware BPE</source><translation>均衡 BPE</translation></message>
<message><source>Gives each merge to the language that needs the most tokens. Each source is a language.</source><translation>把每次合并交给所需词元最多的语言。每个来源是一种语言。</translation></message>
<message><source>With one source there is nothing to balance, so this is byte-level BPE but for its ties. Give each language as a source of its own.</source><translation>只有一个来源时无从均衡，除并列时的取舍外，它与字节级 BPE 相同。请把每种语言作为单独的来源。</translation></message>
<message><source>Without dev texts, each merge goes to the source with the most tokens, so the largest gets most of them. Give the same text in each language as dev texts.</source><translation>没有开发文本时，每次合并都归词元最多的来源，因此最大的来源会得到大部分合并。请提供同一文本的各语言版本作为开发文本。</translation></message>
<message><source>SentencePiece BPE</source><translation>SentencePiece BPE</translation></message>
<message><source>Merges the most frequent pair of characters, with spaces kept as ▁ and bytes to fall back on.</source><translation>反复合并出现最多的字符对；空格记作 ▁，生僻字符回退为字节。</translation></message>
<message><source>The share of the size that is learned within words. Later merges may cross spaces.</source><translation>词表中在词内学到的比例。之后的合并可以跨越空格。</translation></message>
<message><source>It splits by the fixed pattern of its paper, which takes digits in threes from the left. For another split or rule for digits, use byte-bpe.</source><translation>它按论文中的固定模式预切分，数字从左起每三位一组。如需其他预切分或数字规则，请使用 byte-bpe。</translation></message>
<message><source>SuperBPE</source><translation>SuperBPE</translation></message>
<message><source>Byte-level BPE whose last merges cross spaces, so that a token can hold several words.</source><translation>最后一部分合并跨越空格的字节级 BPE，一个词元可以包含多个词。</translation></message>
<message><source>{algorithm} makes no merges. Give a vocabulary size.</source><translation>{algorithm} 不做合并。请指定词表大小。</translation></message>
<message><source>Training stopped at {size:,} pieces: the corpus yields no more with these options.</source><translation>训练停在 {size:,} 个片段：按这些选项，语料学不出更多了。</translation></message>
<message><source>Textbook form</source><translation>教科书形式</translation></message>
<message><source>The form that can be followed by hand, for small corpora: plain counts, and one piece a step.</source><translation>可以手算的形式，适合小语料：直接计数，每步删去一个片段。</translation></message>
<message><source>▁ in the textbook form too</source><translation>教科书形式也用 ▁</translation></message>
<message><source>The textbook form splits at white space, unless this keeps spaces as ▁.</source><translation>教科书形式按空白切分；勾选后改为把空格记作 ▁。</translation></message>
<message><source>Unigram's longest piece is at most {most} characters.</source><translation>Unigram 的最大片段长度不能超过 {most} 个字符。</translation></message>
<message><source>Unigram</source><translation>Unigram</translation></message>
<message><source>Prunes a large set of pieces by their probabilities, and takes the most probable segmentation.</source><translation>按概率裁剪一大批候选片段，并取概率最大的切法。</translation></message>
<message><source>The textbook form is for a few sentences: at most {most:,} candidate pieces, from {size:,} bytes of distinct words. Shorten the corpus, or switch the textbook form off.</source><translation>教科书形式只适合几句话：候选片段最多 {most:,} 个，不同的词合计最多 {size:,} 字节。请缩短语料，或关闭教科书形式。</translation></message>
<message><source>By dictionary, for Chinese</source><translation>按词典（中文）</translation></message>
<message><source>One token a word: short sequences, and every new word is unknown.</source><translation>一个词一个词元：序列短，但每个新词都是未知的。</translation></message>
<message><source>Rank pairs by their gain in likelihood, or by the tutorials' ratio, which favours rare words.</source><translation>挑选符号对的依据：似然增益，或教程里偏向罕见词的比值。</translation></message>
<message><source>Likelihood</source><translation>似然</translation></message>
<message><source>As BERT does</source><translation>与 BERT 相同</translation></message>
<message><source>Keeping CJK runs whole</source><translation>不拆开连续的汉字</translation></message>
<message><source>WordPiece</source><translation>WordPiece</translation></message>
<message><source>Merges the pair that raises the likelihood most, and encodes by longest match.</source><translation>合并使似然提高最多的符号对，按最长匹配切分。</translation></message>
<message><source>Cannot write {path}: another program has it open. Close it there, and try again.</source><translation>无法写入 {path}：另一个程序正在使用它。请先在那个程序中关闭它，然后重试。</translation></message>
<message><source>Cannot write {path}: {reason}. Choose another location.</source><translation>无法写入 {path}：{reason}。请换一个位置。</translation></message>
<message><source>To use a cluster, install Dask with this command: {command}</source><translation>使用集群需要安装 Dask，请运行：{command}</translation></message>
<message><source>No Dask scheduler answers at {address}. Check the address and port, or start one with: dask scheduler</source><translation>{address} 上没有 Dask 调度器应答。请检查地址和端口，或用此命令启动：dask scheduler</translation></message>
<message><source>The scheduler at {address} has no workers. Start some with: dask worker {address}</source><translation>{address} 上的调度器没有工作进程。请用此命令启动：dask worker {address}</translation></message>
<message><source>Several workers died on the same part of the corpus, probably for lack of memory. Raise their --memory-limit, and run this again.</source><translation>多个工作进程在处理语料的同一部分时退出，可能是内存不足。请提高它们的 --memory-limit 后重新运行。</translation></message>
<message><source>The connection to the scheduler at {address} was lost. Run this again once it is back.</source><translation>与 {address} 上调度器的连接已断开。请在它恢复后重新运行。</translation></message>
<message><source>The cluster at {address} failed: {reason}. Check that all its machines have the same versions of Python, Dask and tokstudio.</source><translation>{address} 上的集群出错：{reason}。请确认所有机器上的 Python、Dask 和 tokstudio 版本相同。</translation></message>
<message><source>A scheduler's address looks like tcp://HOST:8786, not {value!r}.</source><translation>调度器的地址形如 tcp://HOST:8786，而不是 {value!r}。</translation></message>
<message><source>The Dask process at {address} cannot import tokstudio. Install tokstudio {wanted} there, and restart it.</source><translation>{address} 上的 Dask 进程无法导入 tokstudio。请在那里安装 tokstudio {wanted} 并重启该进程。</translation></message>
<message><source>The Dask process at {address} has tokstudio {found}. Install tokstudio {wanted} there, and restart it.</source><translation>{address} 上的 Dask 进程使用 tokstudio {found}。请在那里安装 tokstudio {wanted} 并重启该进程。</translation></message>
<message><source>The worker at {address} cannot read {path}: {reason}. Put the corpus on storage that every worker sees at the same path.</source><translation>{address} 上的工作进程无法读取 {path}：{reason}。请把语料放在所有工作进程都能以相同路径访问的存储上。</translation></message>
<message><source>The worker at {address} sees another file at {path}: its size, time of change or content differs. Put the corpus on storage that every worker shares, and do not change it meanwhile.</source><translation>{address} 上的工作进程在 {path} 看到的是另一个文件：大小、修改时间或内容不同。请把语料放在所有工作进程共享的存储上，运行期间不要修改。</translation></message>
<message><source>{first} {second}</source><translation>{first}{second}</translation></message>
<message><source>the path does not exist or is too long for Windows</source><translation>路径不存在，或超过了 Windows 的长度限制</translation></message>
<message><source>{name} is an image, not text.</source><translation>{name} 是图片，不是文本。</translation></message>
<message><source>{name} is audio or video, not text.</source><translation>{name} 是音频或视频，不是文本。</translation></message>
<message><source>{name} is a PDF document, not plain text. Count it as a file, or read it as PDF in a corpus.</source><translation>{name} 是 PDF 文档，不是纯文本。请将它作为文件计数，或在语料中按 PDF 读取。</translation></message>
<message><source>{name} is in an old Office format such as .doc, or is encrypted. Save it as .docx or plain text, without a password.</source><translation>{name} 是 .doc 等旧版 Office 格式，或已加密。请另存为不带密码的 .docx 或纯文本。</translation></message>
<message><source>{name} is an archive, not text. Unpack it first.</source><translation>{name} 是压缩包，不是文本。请先解压。</translation></message>
<message><source>{name} is a Parquet file, not text. Read it as Parquet, and choose a field.</source><translation>{name} 是 Parquet 文件，不是文本。请按 Parquet 读取，并选择字段。</translation></message>
<message><source>{name} is a zip archive or an office document, not text. Unpack it, or save it as plain text.</source><translation>{name} 是 zip 压缩包或办公文档，不是文本。请解压，或另存为纯文本。</translation></message>
<message><source>{name} is compressed. Unpack it first.</source><translation>{name} 是压缩文件。请先解压。</translation></message>
<message><source>{name} is over the limit of {limit} MB. Take a part of it.</source><translation>{name} 超过了 {limit} MB 的上限。请只取一部分。</translation></message>
<message><source>There is no encoding called “{encoding}”. Choose one such as {known}.</source><translation>没有名为“{encoding}”的编码。可选的有 {known} 等。</translation></message>
<message><source>{name} is not {encoding} text at line {line:,}. It is probably in another encoding, such as gb18030, big5, shift_jis or windows-1252: choose its encoding, or save it as UTF-8.</source><translation>{name} 的第 {line:,} 行不是 {encoding} 文本。它多半用了别的编码，如 gb18030、big5、shift_jis 或 windows-1252：请选择它的编码，或另存为 UTF-8。</translation></message>
<message><source>{name} is a tokstudio project, not text. Open it as a project.</source><translation>{name} 是 tokstudio 项目，不是文本。请作为项目打开。</translation></message>
<message><source>{name} is a Word document, not plain text. Count it as a file, or read it as docx in a corpus.</source><translation>{name} 是 Word 文档，不是纯文本。请将它作为文件计数，或在语料中按 Word 文档读取。</translation></message>
<message><source>{name} is a binary file with NUL bytes, not text. If it is UTF-16 without a byte-order mark, choose the encoding utf-16le.</source><translation>{name} 是含有 NUL 字节的二进制文件，不是文本。如果它是不带字节顺序标记的 UTF-16，请选择编码 utf-16le。</translation></message>
<message><source>Cannot read {path}: {reason}. Check that the file exists, is complete and is readable.</source><translation>无法读取 {path}：{reason}。请检查文件是否存在、完整且允许读取。</translation></message>
<message><source>A line of {name} is over the limit of {limit} MB. Read the file as plain text.</source><translation>{name} 中有一行超过了 {limit} MB 的上限。请按纯文本读取该文件。</translation></message>
<message><source>Why tokenize</source><translation>为什么要分词</translation></message>
<message><source>A model reads numbers</source><translation>模型读的是数字</translation></message>
<message><source>A language model cannot read letters. A tokenizer splits a text into tokens, and gives each its id in a fixed list, the vocabulary.

The simplest way is a token for each character. That takes a vocabulary of only {letters.vocab_size} here, but this short sentence becomes {letters.tokens} tokens.</source><translation>语言模型读不了文字。分词器把文本切成词元，再从一份固定的清单（词表）里查出每个词元的 ID。

最简单的办法是一个字符一个词元。在这里，词表只需 {letters.vocab_size} 项，但这个短句要用 {letters.tokens} 个词元。</translation></message>
<message><source>Try it: type in the text above, or choose IDs in the top bar to see what a model gets.</source><translation>试一试：在上方文本里打字，或在顶栏选择“ID”，看看模型收到的是什么。</translation></message>
<message><source>With a token for each word, the sentence is only {words.tokens} tokens. But the vocabulary has grown to {words.vocab_size:,}, and still it lacks a word.

Such a word is out of vocabulary (OOV). It is outlined in red, and becomes the token [UNK]. Its {words.characters_lost} characters are lost, and the model never learns what stood there.</source><translation>一个词一个词元时，这句话只有 {words.tokens} 个词元。可是词表涨到了 {words.vocab_size:,} 项，却还是缺一个词。

这样的词叫未登录词（OOV，out of vocabulary）。它用红框标出，变成词元 [UNK]。它的 {words.characters_lost} 个字符丢失了，模型无从知道那里原本写着什么。</translation></message>
<message><source>Try it: misspell a word. To this tokenizer it is a different word altogether.</source><translation>试一试：故意拼错一个词。对这个分词器来说，那完全是另一个词。</translation></message>
<message><source>Subwords</source><translation>子词</translation></message>
<message><source>Subword tokenizers keep common words whole, and build rare ones from parts: {parts.segmentation[unassignable]}.

With {parts.vocab_size:,} pieces the sentence is {parts.tokens} tokens, and nothing is lost. Nearly every model today works like this.</source><translation>子词分词器让常见词保持完整，罕见词则用部件拼成：{parts.segmentation[unassignable]}。

词表有 {parts.vocab_size:,} 个片段时，这句话是 {parts.tokens} 个词元，而且毫无丢失。如今几乎所有模型都这样做。</translation></message>
<message><source>Try it: click a token to see how it was built.</source><translation>试一试：点击一个词元，看它是怎样拼成的。</translation></message>
<message><source>Attention cost is quadratic</source><translation>注意力的开销是平方级的</translation></message>
<message><source>A transformer's attention compares each token with every other, so N tokens take N² comparisons.

By characters that is {letters.tokens}² = {letters.squared:,}. By subwords it is {parts.tokens}² = {parts.squared:,}.</source><translation>Transformer 的注意力要把每个词元与其他每个词元比较，所以 N 个词元需要 N² 次比较。

按字符切是 {letters.tokens}² = {letters.squared:,}，按子词切是 {parts.tokens}² = {parts.squared:,}。</translation></message>
<message><source>Size against length</source><translation>词表大小与序列长度</translation></message>
<message><source>A larger vocabulary gives fewer tokens, as the compression chart shows. But later pieces save less and less, and each needs an embedding that the model must learn.

Tutorials weigh the two by a balance: the share of characters kept, over size plus tokens. That is {letters.balance:.4f} for characters here and {parts.balance:.4f} for subwords. It is only a rule of thumb, and on one sentence it simply favours the smallest vocabulary.</source><translation>词表越大，词元越少，压缩率图表显示了这一点。但后加入的片段省下的越来越少，而且每个片段都需要一个由模型学习的嵌入向量。

教程用“平衡度”来权衡两者：保留的字符比例，除以词表大小与词元数之和。这里按字符是 {letters.balance:.4f}，按子词是 {parts.balance:.4f}。它只是经验指标，只看一句话时，总是偏向最小的词表。</translation></message>
<message><source>Try it: drag the slider of Byte-level BPE, and watch its number of tokens.</source><translation>试一试：拖动字节级 BPE 的滑块，观察它的词元数。</translation></message>
<message><source>This code splits the sentence into characters, words and subwords. It trains on the help texts that come with Python, so its numbers differ from those of the lesson.</source><translation>这段代码把这句话分别切成字符、整词和子词。它用 Python 自带的帮助文本训练，所以数字与本课的不同。</translation></message>
<message><source>How BPE learns</source><translation>BPE 怎样学习</translation></message>
<message><source>Start from letters</source><translation>从字母开始</translation></message>
<message><source>Byte pair encoding starts with each word as its letters and an end mark, &lt;/w&gt;. These three words are {bpe.step[0].total} symbols.

It then counts every pair of neighbours. The leading pair is {bpe.step[0].name}.</source><translation>字节对编码（BPE）先把每个词拆成字母，再加上词尾标记 &lt;/w&gt;。这三个词共有 {bpe.step[0].total} 个符号。

然后统计每一对相邻符号。领先的一对是 {bpe.step[0].name}。</translation></message>
<message><source>The top pair merges</source><translation>合并最多的一对</translation></message>
<message><source>The most frequent pair becomes one new piece, and the counting starts again: {bpe.merges}.

After that no pair occurs twice, and lower is {bpe.segmentation[lower]}.</source><translation>出现最多的一对合成一个新片段，然后重新统计：{bpe.merges}。

此后再没有哪一对出现两次，lower 被切成 {bpe.segmentation[lower]}。</translation></message>
<message><source>Try it: guess the next winner, then step forward.</source><translation>试一试：猜猜下一个胜出的是谁，再前进一步。</translation></message>
<message><source>Frequent words weigh more</source><translation>常见词分量更重</translation></message>
<message><source>The corpus is now a table of words and their counts, and a word that occurs six times counts six times. So {bpe.step[1].name} now leads with {bpe.step[1].amount}, though it is in only two of the four words.

Among equal pairs, the one that comes first in the corpus wins.</source><translation>语料现在是一张词频表，出现六次的词就算六次。所以现在 {bpe.step[1].name} 以 {bpe.step[1].amount} 次领先，尽管四个词里只有两个含有它。

次数相同时，在语料中先出现的一对胜出。</translation></message>
<message><source>Pieces grow into words</source><translation>片段长成词</translation></message>
<message><source>Pieces join other pieces. Step 8 is {bpe.step[8].name}, which makes a whole word.

In all: {bpe.merges}.</source><translation>片段还会与别的片段合并。第 8 步是 {bpe.step[8].name}，得到一个完整的词。

全部合并依次是：{bpe.merges}。</translation></message>
<message><source>Tutorials often skip this step, and end the example with wid and er&lt;/w&gt;. The counts do not bear that out.</source><translation>教程常常漏掉这一步，以 wid 和 er&lt;/w&gt; 结束这个例子。实际的计数并不支持那个结果。</translation></message>
<message><source>Encoding a new word</source><translation>编码新词</translation></message>
<message><source>To encode a text, BPE splits each word into characters and applies its merges in the order in which it learned them.

The corpus never had lowest, yet it comes out as {bpe.segmentation[lowest]}.</source><translation>切分文本时，BPE 先把每个词拆开，再按学到的先后顺序套用合并。

语料里从没有 lowest，它却能切成 {bpe.segmentation[lowest]}。</translation></message>
<message><source>Why the end mark matters</source><translation>词尾标记有什么用</translation></message>
<message><source>The est of newest is an ending, and that of estimate is not. The mark keeps them apart: est&lt;/w&gt; fits only at the end of a word.

With the mark, estimate starts with another piece than the one that ends lowest. Without it, both have the same id, and the spaces cannot be put back.</source><translation>newest 的 est 是词尾，estimate 的 est 不是。标记把两者区分开：est&lt;/w&gt; 只能出现在词的末尾。

有标记时，estimate 开头的片段与 lowest 结尾的不同。没有标记时，两者的 ID 相同，空格也就无法还原。</translation></message>
<message><source>The m and the a of estimate never occurred in this tiny corpus, so they become [UNK]. The next lesson does away with unknown text.</source><translation>estimate 中的 m 和 a 从未在这份小语料中出现过，所以变成了 [UNK]。下一课会彻底解决未知文本的问题。</translation></message>
<message><source>With the mark</source><translation>有标记</translation></message>
<message><source>Without the mark</source><translation>无标记</translation></message>
<message><source>This code learns the same merges from the same counts, and encodes lowest.</source><translation>这段代码从同样的词频学到同样的合并，再编码 lowest。</translation></message>
<message><source>Too many characters</source><translation>字符太多了</translation></message>
<message><source>Unicode has far more characters than a vocabulary could hold. A tokenizer that starts from characters loses each one that it never saw: here, {characters.characters_lost} of them.

GPT-2 and GPT-4 start from bytes. There are only 256, and every text is made of them. Byte-level BPE is often shortened to BBPE.</source><translation>Unicode 的字符远多于词表所能容纳的。从字符出发的分词器会丢失每个没见过的字符：这里丢了 {characters.characters_lost} 个。

GPT-2 和 GPT-4 从字节出发。字节只有 256 种，任何文本都由它们组成。字节级 BPE 常简称为 BBPE。</translation></message>
<message><source>A text as bytes</source><translation>把文本看作字节</translation></message>
<message><source>In UTF-8 these {bytes.characters} characters are {bytes.text_bytes} bytes. With no merge yet, that is {bytes.tokens} tokens.</source><translation>在 UTF-8 中，这 {bytes.characters} 个字符是 {bytes.text_bytes} 个字节。还没有任何合并时，就是 {bytes.tokens} 个词元。</translation></message>
<message><source>Some tutorials count 2 bytes for a Chinese character. In UTF-8 a common one takes 3.</source><translation>有些教程把一个汉字算作 2 个字节。在 UTF-8 中，常用汉字占 3 个。</translation></message>
<message><source>Bytes merge into characters</source><translation>字节合并成字符</translation></message>
<message><source>The merging is the same as ever. The first pair is {bytes.step[1].name}, which is not even a whole character yet. Such pieces are shown in hex.

After {bytes.step[1].steps} steps, the greeting is {bytes.pieces}.</source><translation>合并的方法与之前一样。第一对是 {bytes.step[1].name}，它还不是一个完整的字符。这样的片段用十六进制显示。

{bytes.step[1].steps} 步之后，这句问候是 {bytes.pieces}。</translation></message>
<message><source>Try it: press Play, and watch characters appear.</source><translation>试一试：点击播放，看字符逐个出现。</translation></message>
<message><source>Nothing is unknown</source><translation>再没有未知</translation></message>
<message><source>A character that was never merged stays in its bytes. It costs more tokens, but the text always comes back exactly.

This one takes {bytes.tokens} tokens for {bytes.characters} characters.</source><translation>从未被合并的字符仍以字节表示。它要多花几个词元，但文本总能原样还原。

这段文本的 {bytes.characters} 个字符用了 {bytes.tokens} 个词元。</translation></message>
<message><source>GPT-4 uses byte-level BPE, not SentencePiece as some tutorials say. After the lesson, Add Model in the top bar puts it beside yours.</source><translation>GPT-4 用的是字节级 BPE，而不是某些教程所说的 SentencePiece。学完后，用顶栏的“添加模型”可以把它放在你的分词器旁边。</translation></message>
<message><source>Pre-tokenization and Ġ</source><translation>预分词与 Ġ</translation></message>
<message><source>Before any merge, pre-tokenization splits the text into words, numbers and punctuation. No piece crosses these cuts. A space stays with the word after it.

Vocabulary files write each byte as a printable character, and the space as Ġ. So the pieces are: {bytes.spelled}.</source><translation>合并之前，预分词（pre-tokenization）先把文本切成词、数字和标点，任何片段都不会跨过这些边界。空格跟着它后面的词。

词表文件把每个字节写成一个可打印字符，空格写作 Ġ。所以这段文本是 {bytes.spelled}。</translation></message>
<message><source>This code learns the greeting from its bytes. It then encodes characters that it never saw, and gets them back exactly.</source><translation>这段代码从字节学会这句问候，再编码从未见过的字符，并把它们原样还原。</translation></message>
<message><source>The mark ##</source><translation>标记 ##</translation></message>
<message><source>BERT's WordPiece merges pairs too. It marks each symbol that continues a word with ##, so ##e and e are different pieces.

Here it learns {piece.merges}, and lowest becomes {piece.segmentation[lowest]}.</source><translation>BERT 的 WordPiece 也合并符号对。它给每个不在词首的符号加上 ##，所以 ##e 和 e 是不同的片段。

在这里它学到 {piece.merges}，lowest 被切成 {piece.segmentation[lowest]}。</translation></message>
<message><source>Some tutorials write WordPiece with &lt;/w&gt;, which BERT does not use.</source><translation>有些教程给 WordPiece 加上 &lt;/w&gt;，BERT 并不这样做。</translation></message>
<message><source>Not the most frequent</source><translation>不选最多的</translation></message>
<message><source>BPE would take {bpe.step[1].name}, which occurs {bpe.step[1].amount} times. But u is everywhere, so that is no surprise.

Tutorials score a pair by its count over the counts of its parts. That picks {ratio.step[1].name}, with {ratio.step[1].formula}, since s never occurs anywhere else.</source><translation>BPE 会选出现 {bpe.step[1].amount} 次的 {bpe.step[1].name}。可是 u 到处都有，这并不稀奇。

教程用一对符号的次数除以两个部件各自的次数来打分。这样选出的是 {ratio.step[1].name}，得分 {ratio.step[1].formula}，因为 s 从不出现在别处。</translation></message>
<message><source>The ratio is highest for rare pairs, so on a real corpus it spends the vocabulary on rare words.

The gain in likelihood weighs the surprise by how often it happens. It picks {piece.step[1].name}, with {piece.step[1].formula} = {piece.step[1].score:.2f}.</source><translation>越罕见的符号对比值越高，所以在真实语料上，它会把词表花在罕见词上。

似然增益则用出现次数给“稀奇程度”加权。它选出 {piece.step[1].name}，得分 {piece.step[1].formula} = {piece.step[1].score:.2f}。</translation></message>
<message><source>Longest match</source><translation>最长匹配</translation></message>
<message><source>WordPiece forgets its merges and keeps only the vocabulary. It tries the whole word, then ever shorter starts of it, and goes on from the first that it knows.

So bugs is {ratio.segmentation[bugs]}.</source><translation>WordPiece 不记合并过程，只保留词表。它先试整个词，再试越来越短的开头，遇到第一个认识的就从那里继续。

所以 bugs 被切成 {ratio.segmentation[bugs]}。</translation></message>
<message><source>The pieces must spell the word. The un ##believe ##able of some tutorials does not spell unbelievable.</source><translation>片段必须恰好拼出原词。某些教程里的 un ##believe ##able 拼不出 unbelievable。</translation></message>
<message><source>All or nothing</source><translation>要么全有，要么全无</translation></message>
<message><source>If any part of a word cannot be matched, all of the word is unknown. WordPiece makes mug {piece.segmentation[mug]}, where BPE loses only the m: {bpe.segmentation[mug]}.</source><translation>只要词里有一部分匹配不上，整个词就是未知的。WordPiece 把 mug 变成 {piece.segmentation[mug]}，而 BPE 只丢掉 m：{bpe.segmentation[mug]}。</translation></message>
<message><source>This code trains WordPiece with each of the two scores, and encodes the three words.</source><translation>这段代码用两种得分各训练一次 WordPiece，再编码这三个词。</translation></message>
<message><source>Start with too much</source><translation>从大词表开始</translation></message>
<message><source>Unigram works the other way round. It starts with every short substring, and gives each a probability: its count over the total.

For hug that is {unigram.step[0].of[hug].formula}.</source><translation>Unigram 的方向正好相反。它从所有短的子串出发，给每个一个概率：它的次数除以总次数。

hug 的概率是 {unigram.step[0].of[hug].formula}。</translation></message>
<message><source>The most probable segmentation</source><translation>最可能的切法</translation></message>
<message><source>The probability of a segmentation is the product of those of its pieces. The Viterbi algorithm finds the best by keeping, for each position in the word, only the best way to get there.

For unhug that is {unigram.segmentation[unhug]}, with {unigram.probability[unhug]:.5f}.</source><translation>一种切法的概率是各片段概率的乘积。维特比算法对词中的每个位置只保留到达那里的最佳路径，由此找出最佳切法。

unhug 的最佳切法是 {unigram.segmentation[unhug]}，概率为 {unigram.probability[unhug]:.5f}。</translation></message>
<message><source>A tie</source><translation>并列</translation></message>
<message><source>Both segmentations of pug into two pieces have the probability {unigram.probability[pug]:.5f}. The libraries then take the one with the longer last piece: {unigram.segmentation[pug]}.</source><translation>把 pug 切成两段的两种切法，概率都是 {unigram.probability[pug]:.5f}。这时各个库会取最后一个片段较长的那种：{unigram.segmentation[pug]}。</translation></message>
<message><source>Tutorials show one segmentation as the winner for pug, pun, bun and hugs. Each is an exact tie.</source><translation>教程给 pug、pun、bun 和 hugs 各指定了一种胜出的切法，其实每一个都是严格并列。</translation></message>
<message><source>The loss</source><translation>损失</translation></message>
<message><source>The loss adds up −ln(probability) of the best segmentation of every word in the corpus. Here it is {unigram.step[0].total:.2f}.

Without hug it would rise by {unigram.step[0].of[hug].score:.2f}. Without pu it would rise by {unigram.step[0].of[pu].score:.0f}, as other segmentations are just as good.</source><translation>把语料中每个词最佳切法的 −ln(概率) 加起来，就是损失。这里是 {unigram.step[0].total:.2f}。

去掉 hug，损失会增加 {unigram.step[0].of[hug].score:.2f}。去掉 pu，损失增加 {unigram.step[0].of[pu].score:.0f}，因为别的切法一样好。</translation></message>
<message><source>Pruning</source><translation>剪枝</translation></message>
<message><source>The piece that costs least is dropped, first {unigram.step[1].name}, and the probabilities are worked out again. The other pieces share what it had, so the loss can even fall. Single characters always stay, so that every word can still be spelled.

A real trainer estimates the probabilities by EM, and drops a quarter of the pieces at a time.</source><translation>删去代价最小的片段（第一个是 {unigram.step[1].name}），再重新计算概率。它的概率分给了其余片段，所以损失甚至可能下降。单个字符始终保留，这样每个词都还能拼出来。

真正的训练器用 EM 算法估计概率，并且一次删去四分之一的片段。</translation></message>
<message><source>Try it: step forward. Which piece is the last to go?</source><translation>试一试：一步步前进。哪个片段最后被删？</translation></message>
<message><source>This code lists the most probable segmentations of unhug. It then prunes the vocabulary, and encodes the text again.</source><translation>这段代码列出 unhug 最可能的几种切法，然后对词表剪枝，再次编码文本。</translation></message>
<message><source>SentencePiece</source><translation>SentencePiece</translation></message>
<message><source>Spaces are text too</source><translation>空格也是文本</translation></message>
<message><source>SentencePiece is no algorithm of its own, but a way to treat text, with BPE or Unigram inside. It writes each space as ▁, puts one in front, and then treats it like any other character.

This text is {marked.pieces}.</source><translation>SentencePiece 本身不是算法，而是一种处理文本的方式，内部用的是 BPE 或 Unigram。它把每个空格写成 ▁，在开头也加一个，然后把它当作普通字符。

这段文本是 {marked.pieces}。</translation></message>
<message><source>The way back</source><translation>还原</translation></message>
<message><source>To decode, join the pieces and turn each ▁ into a space. Even the double space comes back.

WordPiece threw the spaces away and has to guess, so it puts one before the comma.</source><translation>解码时，把片段连起来，再把每个 ▁ 换成空格。连两个连续的空格也能还原。

WordPiece 扔掉了空格，只能靠猜，所以它在逗号前多放了一个。</translation></message>
<message><source>Try it: click the badge on each card to see its decoded text.</source><translation>试一试：点击每张卡片上的标签，查看解码后的文本。</translation></message>
<message><source>Text without spaces</source><translation>没有空格的文本</translation></message>
<message><source>Chinese puts no spaces between its words, and SentencePiece needs none. Each sentence of the corpus occurs once, and gets its own ▁. Under Unigram, any part of a sentence is a candidate: ▁我, ▁我爱, 学习, 北京 and so on.

With the characters, that is {unigram.step[0].size} pieces to start from.</source><translation>中文的词之间没有空格，SentencePiece 也不需要空格。语料中的每句话各出现一次，开头各有一个 ▁。在 Unigram 中，句子的任何一部分都是候选：▁我、▁我爱、学习、北京等等。

连同单个字符，起初共有 {unigram.step[0].size} 个片段。</translation></message>
<message><source>Its segmentations</source><translation>各种切法</translation></message>
<message><source>Each row of pieces that spells the sentence is a possible segmentation. Before any pruning, several tie for the highest probability, and the one with the longest last piece wins: {unigram.pieces}.</source><translation>每一串能拼出这句话的片段都是一种可能的切法。还没有剪枝时，有几种切法的概率并列最高，最后一个片段最长的胜出：{unigram.pieces}。</translation></message>
<message><source>What survives</source><translation>留下来的</translation></message>
<message><source>Pruned to {unigram.vocab_size} pieces, the vocabulary segments the sentence as {unigram.pieces}. The start that all three sentences share is one piece, with its ▁.</source><translation>剪枝到 {unigram.vocab_size} 个片段后，这句话被切成 {unigram.pieces}。三句话共有的开头连同 ▁ 成了一个片段。</translation></message>
<message><source>Tutorials end with ▁我 爱 学习. That is an illustration: ▁我爱 starts all three sentences, so a real trainer keeps it whole.</source><translation>教程最后得到的是 ▁我 爱 学习。那只是示意：三句话都以“▁我爱”开头，真正的训练程序会把它完整保留。</translation></message>
<message><source>This code prunes the vocabulary of the three sentences, encodes one of them, and decodes it.</source><translation>这段代码对三句话的词表剪枝，编码其中一句，再把它解码。</translation></message>
<message><source>Choosing a tokenizer</source><translation>选择分词器</translation></message>
<message><source>The algorithms side by side</source><translation>各种算法一览</translation></message>
<message><source>To use an existing model, take its own tokenizer: its ids mean nothing in any other.

For a new model, byte-level BPE is the usual choice, and Unigram does well across many languages. The corpus and the size matter more than the algorithm, as the next steps show.</source><translation>要使用现成的模型，就得用它自己的分词器：那些 ID 换到别处毫无意义。

训练新模型时，通常选字节级 BPE；Unigram 在多语言上表现也好。接下来几步会看到，语料和词表大小比算法更重要。</translation></message>
<message><source>Idea</source><translation>思路</translation></message>
<message><source>Join what is frequent</source><translation>合并常见的</translation></message>
<message><source>Join what is frequent, in bytes</source><translation>按字节合并常见的</translation></message>
<message><source>Join what belongs together</source><translation>合并关系紧密的</translation></message>
<message><source>Keep what makes the corpus probable</source><translation>保留让语料概率更高的</translation></message>
<message><source>Spaces</source><translation>空格</translation></message>
<message><source>Dropped, with &lt;/w&gt; after each word</source><translation>丢弃，词尾加 &lt;/w&gt;</translation></message>
<message><source>Kept, as part of the next piece</source><translation>保留，归入下一个片段</translation></message>
<message><source>Dropped, with ## inside words</source><translation>丢弃，词内加 ##</translation></message>
<message><source>Kept as ▁, by SentencePiece</source><translation>由 SentencePiece 记作 ▁</translation></message>
<message><source>Grows from characters</source><translation>从字符开始增长</translation></message>
<message><source>Grows from 256 bytes</source><translation>从 256 个字节开始增长</translation></message>
<message><source>Shrinks from many substrings</source><translation>从大量子串开始缩减</translation></message>
<message><source>Strengths</source><translation>优点</translation></message>
<message><source>Simple and quick</source><translation>简单快速</translation></message>
<message><source>Nothing is unknown, and text comes back exactly</source><translation>没有未知，文本原样还原</translation></message>
<message><source>Quick to encode, and needs only a list</source><translation>切分快，只需一份词表</translation></message>
<message><source>Gives probabilities, and other segmentations to train on</source><translation>给出概率，还能提供别的切法用于训练</translation></message>
<message><source>Weaknesses</source><translation>缺点</translation></message>
<message><source>Loses unseen characters</source><translation>丢失没见过的字符</translation></message>
<message><source>Splits the characters of rarer scripts</source><translation>会拆开较少见文字的字符</translation></message>
<message><source>One unseen character loses a whole word</source><translation>一个字符没见过，整个词就丢失</translation></message>
<message><source>More work to train</source><translation>训练更费事</translation></message>
<message><source>The first GPT. With SentencePiece: Llama 2, Mistral v1</source><translation>初代 GPT。配合 SentencePiece：Llama 2、Mistral v1</translation></message>
<message><source>GPT-2, GPT-4, Llama 3, Qwen</source><translation>GPT-2、GPT-4、Llama 3、Qwen</translation></message>
<message><source>BERT, DistilBERT</source><translation>BERT、DistilBERT</translation></message>
<message><source>T5, XLM-R, ALBERT</source><translation>T5、XLM-R、ALBERT</translation></message>
<message><source>Tokens are what you pay for</source><translation>按词元付费</translation></message>
<message><source>This English sentence is {bytes.tokens} tokens. At a made-up price of $30 a million tokens, a million such requests cost {bytes.cost_of_a_million}.

A context of 128,000 tokens holds {bytes.characters_in_context:,} characters of such text.</source><translation>这个英文句子是 {bytes.tokens} 个词元。假设每百万词元 30 美元，一百万次这样的请求要花 {bytes.cost_of_a_million}。

128,000 个词元的上下文能容纳 {bytes.characters_in_context:,} 个这类文本的字符。</translation></message>
<message><source>Tutorials quote round figures for this. They depend on the tokenizer and the text, so measure your own.</source><translation>教程给出的往往只是粗略估计。实际数字取决于分词器和文本，请测量你自己的。</translation></message>
<message><source>The same in Chinese</source><translation>换成中文</translation></message>
<message><source>This tokenizer has seen only English, so it spells Chinese byte by byte. The same sentence is now {bytes.tokens} tokens, and a million requests cost {bytes.cost_of_a_million}.

The context holds only {bytes.characters_in_context:,} characters.</source><translation>这个分词器只见过英文，所以要逐字节拼出中文。同一句话现在是 {bytes.tokens} 个词元，一百万次请求要花 {bytes.cost_of_a_million}。

上下文只能容纳 {bytes.characters_in_context:,} 个字符。</translation></message>
<message><source>The corpus decides</source><translation>语料说了算</translation></message>
<message><source>With Chinese in its corpus, the same algorithm at the same size needs {bytes.tokens} tokens. The cost falls to {bytes.cost_of_a_million}, and {bytes.characters_in_context:,} characters fit.</source><translation>语料里加入中文后，同样的算法、同样的大小只需 {bytes.tokens} 个词元。费用降到 {bytes.cost_of_a_million}，上下文能容纳 {bytes.characters_in_context:,} 个字符。</translation></message>
<message><source>Try it: after the lesson, add real models and open the Languages tab in Compare.</source><translation>试一试：学完后添加真实模型，再打开“对比”中的“语言”标签页。</translation></message>
<message><source>This code counts the tokens of both sentences, and prices a million requests. It trains on the help texts that come with Python, so its numbers differ from those of the lesson.</source><translation>这段代码统计两个句子的词元数，并算出一百万次请求的费用。它用 Python 自带的帮助文本训练，所以数字与本课的不同。</translation></message>
<message><source>Tokens of several words</source><translation>包含多个词的词元</translation></message>
<message><source>Byte-level BPE never merges across a space, so every word costs at least one token. This sentence takes {bytes.tokens}.

SuperBPE (Liu et al., 2025) drops that rule for its last merges. At the same size it needs {super.tokens}.</source><translation>字节级 BPE 从不跨越空格合并，所以每个词至少占一个词元。这句话需要 {bytes.tokens} 个。

SuperBPE（Liu 等，2025）在最后一部分合并中取消了这条规则。词表大小相同时，它只需要 {super.tokens} 个。</translation></message>
<message><source>The transition</source><translation>过渡点</translation></message>
<message><source>SuperBPE first learns within words, up to a share of its size called the transition. From then on it counts pairs in whole phrases.

Here the transition comes after 1,544 merges, and the next one joins {super.step[1545].name}.</source><translation>SuperBPE 先在词内学习，直到词表达到一定比例，这个位置叫过渡点。此后，它在整个短语中统计符号对。

这里的过渡点在 1,544 次合并之后，下一次合并的是 {super.step[1545].name}。</translation></message>
<message><source>A piece holds at most four words. The Charts tab in Compare marks the transition.</source><translation>一个片段最多包含四个词。“对比”中的“图表”标签页会标出过渡点。</translation></message>
<message><source>This code learns three words, and then the phrase that they make.</source><translation>这段代码先学会三个词，再学会它们组成的短语。</translation></message>
<message><source>The larger corpus wins</source><translation>语料大的占优</translation></message>
<message><source>This corpus has two sources: a long English text, and a short Thai one. Byte-level BPE merges the most frequent pairs, so most merges go to English.

Here is one sentence in both languages. It takes {plain.tokens_of[She knows every child in the village by name.]} tokens in English, and {plain.tokens_of[เธอรู้จักชื่อเด็กทุกคนในหมู่บ้าน]} in Thai.</source><translation>这份语料有两个来源：一篇长的英文和一篇短的泰文。字节级 BPE 合并最常见的符号对，所以大部分合并都给了英文。

这里是同一句话的两种语言版本。英文需要 {plain.tokens_of[She knows every child in the village by name.]} 个词元，泰文需要 {plain.tokens_of[เธอรู้จักชื่อเด็กทุกคนในหมู่บ้าน]} 个。</translation></message>
<message><source>Each merge goes to the worst off</source><translation>每次合并都给最吃亏的语言</translation></message>
<message><source>Parity-aware BPE takes each source as a language, and is given the same dev text in each: here, the sentence above. The language whose dev text has the most tokens chooses the next merge.

At the same size, English now takes {fair.tokens_of[She knows every child in the village by name.]} tokens, and Thai {fair.tokens_of[เธอรู้จักชื่อเด็กทุกคนในหมู่บ้าน]}.</source><translation>均衡 BPE 把每个来源当作一种语言，并为每种语言准备内容相同的开发文本：这里就是上面那句话。哪种语言的开发文本词元最多，就由它选择下一次合并。

词表大小不变，现在英文需要 {fair.tokens_of[She knows every child in the village by name.]} 个词元，泰文需要 {fair.tokens_of[เธอรู้จักชื่อเด็กทุกคนในหมู่บ้าน]} 个。</translation></message>
<message><source>Try it: press Play, and see which language gets each merge. In real use, give hundreds of translated sentences that are not in the corpus.</source><translation>试一试：按“播放”，看看每次合并归哪种语言。实际使用时，请提供几百句不在语料中的互译句子。</translation></message>
<message><source>Give the sources and their dev texts in the same order. The second source is smaller, but its dev text is longer, so it gets the first merge.</source><translation>来源和开发文本要按相同顺序给出。第二个来源较小，但它的开发文本较长，所以第一次合并归它。</translation></message>
</context></TS>