#!/usr/bin/env bash
# demo.sh [--answers]: starts the stack, indexes the sample handbook, searches it and asks it questions.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

# show TITLE CLI_ARGUMENT...
# Prints the command as one would type it, and runs it.
show() {
  local word
  printf '\n== %s\n$ ./lastro' "$1"
  shift
  for word in "$@"; do
    case $word in
      *" "*) printf ' "%s"' "$word" ;;
      *) printf ' %s' "$word" ;;
    esac
  done
  printf '\n'
  "$SCRIPTS/cli.sh" "$@"
}

# Starts a small chat model, and has the api that starts next answer with it. A processor reads slowly, so prompts are short.
use_chat_model() {
  say "Answers need a chat model and a verifier: 1.3 GB from huggingface.co, once."
  "$SCRIPTS/cli.sh" models pull entailment >/dev/null
  "$SCRIPTS/chat.sh" start
  "$SCRIPTS/role.sh" stop api
  unset SPRING_APPLICATION_JSON # it outranks the settings below, and may name another chat model
  export LASTRO_MODELS_SMOLLM_TYPE=openai-chat LASTRO_MODELS_SMOLLM_URL=http://127.0.0.1:$CHAT_PORT/v1
  export LASTRO_MODELS_SMOLLM_MODEL=SmolLM2-360M-Instruct LASTRO_MODELS_SMOLLM_TIMEOUT=100s
  export LASTRO_ANSWERS_MODEL=smollm LASTRO_ANSWERS_TIMEOUT=100s LASTRO_ANSWERS_CONTEXTTOKENS=300 LASTRO_ANSWERS_REPLYTOKENS=200
  export LASTRO_ANSWERS_RERANKBORDERLINE=false # the samples' questions are clear cases, so two downloads are spared
}

case $* in
  "" | --answers) ;;
  *) usage "demo [--answers]" ;;
esac

# The samples belong in the local stack, wherever the caller's shell points.
unset LASTRO_URL LASTRO_KEY LASTRO_ADMIN_KEY
open_home
[ $# -eq 0 ] || use_chat_model
"$SCRIPTS/up.sh"
cd "$ROOT"

show "Index a shop's handbook" ingest samples/handbook
show "Send it again: unchanged text is not embedded twice" ingest samples/handbook
show "Search by meaning" search -k 2 "how long until I get my money back?"
show "Search for an exact code" search -k 1 ERR-4012
show "Search in Portuguese" search -k 2 "qual é o prazo de garantia de uma bicicleta?"
if [ $# -eq 0 ]; then
  show "Ask: with no chat model, the evidence with its best sentences marked" ask -k 2 "Can I return a helmet?"
else
  show "Ask: the model writes, and each claim is shown once it is verified" ask "How long does a refund take?"
fi
show "Ask what the handbook does not know" ask "Who won the World Cup in 2002?"

cat <<END

== Next
  ./lastro ingest FOLDER          Index your own documents
  ./lastro search "A QUESTION"    Search them
  ./lastro ask "A QUESTION"       Get the evidence, or with a chat model an answer (docs/answers.md)
  ./lastro demo --answers         See such an answer, from a small model on this machine
  ./lastro status                 See the lanes and the workers
  ./lastro down                   Stop everything, keeping the data

The HTTP API is described at http://127.0.0.1:$API_PORT/docs, and its key is LASTRO_KEY in $LASTRO_HOME/env.
The console is at http://127.0.0.1:$API_PORT/console. Sign in with LASTRO_ADMIN_KEY from the same file.
END
