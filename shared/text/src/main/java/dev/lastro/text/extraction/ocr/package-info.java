/** Reads scanned pages and pictures with Tesseract. */
@NullMarked
package dev.lastro.text.extraction.ocr;

import org.jspecify.annotations.NullMarked;
