#!/usr/bin/env bash
# chat.sh start|stop: llama.cpp on loopback, with the small chat model that `lastro demo --answers` uses.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

start() {
  local model
  if ! is_running chat; then
    need_packages llama "${LLAMA_PACKAGES[@]}"
    model=$("$SCRIPTS/cli.sh" models demo-chat)
    require_free_ports "$CHAT_PORT"
    spawn chat "$PREFIX/bin/llama-server" --model "$model" --alias "$(tag_of chat)" \
      --host 127.0.0.1 --port "$CHAT_PORT" --ctx-size 4096 --parallel 1 --cache-ram 0 --no-webui
  fi
  await chat is_healthy
  say "chat is up on http://127.0.0.1:$CHAT_PORT/v1"
}

stop() {
  halt chat TERM
}

is_healthy() {
  curl --disable --silent --noproxy '*' --max-time 20 --fail --output /dev/null "http://127.0.0.1:$CHAT_PORT/health"
}

run_action chat "$1"
