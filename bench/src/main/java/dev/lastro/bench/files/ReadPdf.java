package dev.lastro.bench.files;

import java.util.List;

/** What an extractor made of a PDF. A table is its rows of cells. */
public record ReadPdf(String text, List<List<List<String>>> tables) {}
