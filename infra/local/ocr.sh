#!/usr/bin/env bash
# ocr.sh: installs Tesseract. A worker runs it when its first scan arrives.
source "$(dirname -- "${BASH_SOURCE[0]}")/lib/base.sh"

need_packages ocr "${OCR_PACKAGES[@]}"
