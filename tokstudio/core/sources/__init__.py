"""What a corpus is made of: texts, and files of several kinds. Each is a stream of documents."""
