# The command line, which the command and the viewer both read.
leafcast_folder(request . PUBLIC leafcast::dreamcast leafcast::export leafcast::inspect leafcast::open leafcast::terminal
  PRIVATE leafcast::soft)
target_compile_definitions(leafcast_request PRIVATE LEAFCAST_VERSION="${PROJECT_VERSION}")
