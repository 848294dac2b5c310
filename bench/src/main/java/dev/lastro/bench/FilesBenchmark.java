package dev.lastro.bench;

import dev.lastro.bench.corpus.DataFolder;
import dev.lastro.bench.files.AdjacentCells;
import dev.lastro.bench.files.PageCheck;
import dev.lastro.bench.files.PdfExtractors;
import dev.lastro.bench.files.ReadPdf;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.text.extraction.ocr.ScanReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lastro's reading of PDF beside pdfplumber's and plain Tika's: tables, reading order and time. */
final class FilesBenchmark {

    private static final String LASTRO = "Lastro";

    private FilesBenchmark() {}

    static void run(BenchOptions setting) {
        List<Path> tables = setting.data().icdarFiles();
        scoreTables(tables);
        scorePages(setting.data());
        time(tables, setting.runs());
    }

    private static void scoreTables(List<Path> pdfs) {
        Report.heading("ICDAR 2013: adjacent cells in %d files", pdfs.size());
        double peer = report("pdfplumber", pdfs, PdfExtractors::pdfplumber);
        Report.figure(
                "Lastro's F1 over pdfplumber's",
                report(LASTRO, pdfs, FilesBenchmark::withoutOcr) / peer,
                Goal.atLeast(1));
    }

    private static double report(String name, List<Path> pdfs, Function<Path, ReadPdf> extractor) {
        AdjacentCells score = AdjacentCells.mean(pdfs.stream()
                .map(pdf -> AdjacentCells.of(pdf, extractor.apply(pdf).tables()))
                .toList());
        Report.figure(
                name + ", F1",
                score.f1(),
                String.format(Locale.ROOT, "(precision %.3f, recall %.3f)", score.precision(), score.recall()));
        return score.f1();
    }

    private static void scorePages(DataFolder data) {
        Map<String, List<PageCheck>> byType = data.olmocrChecks().stream()
                .map(PageCheck::new)
                .filter(check -> !check.type().equals("math"))
                .collect(Collectors.groupingBy(PageCheck::type, TreeMap::new, Collectors.toList()));
        Report.heading("olmOCR-bench's sample: checks passed, but for those of formulas in LaTeX");
        Map<String, Function<Path, ReadPdf>> extractors = new TreeMap<>(Map.of(
                LASTRO,
                pdf -> PdfExtractors.lastro(pdf, ScanReader.Mode.READ),
                "Tika",
                PdfExtractors::tika,
                "pdfplumber",
                PdfExtractors::pdfplumber));
        extractors.forEach((name, extractor) -> {
            Map<Path, ReadPdf> read = new HashMap<>();
            byType.forEach((type, checks) -> Report.figure(
                    name + ", " + type,
                    (double) checks.stream()
                            .filter(check ->
                                    check.passes(read.computeIfAbsent(data.olmocrFile(check.pdf()), extractor)))
                            .count(),
                    "of " + checks.size()));
        });
    }

    private static void time(List<Path> pdfs, int runs) {
        long pages = pdfs.stream()
                .map(FilesBenchmark::withoutOcr)
                .mapToLong(
                        read -> read.text().chars().filter(unit -> unit == '\f').count() + 1)
                .sum();
        pdfs.forEach(PdfExtractors::tika);
        Sample ours = new Sample();
        Sample tika = new Sample();
        for (int run = 0; run < runs; run++) {
            ours.add(Sample.millisOf(() -> pdfs.forEach(FilesBenchmark::withoutOcr)) / pages);
            tika.add(Sample.millisOf(() -> pdfs.forEach(PdfExtractors::tika)) / pages);
        }
        Report.heading("Time for one of ICDAR's %d pages", pages);
        Report.row(LASTRO, ours, "ms");
        Report.row("Tika", tika, "ms");
        Report.figure("Lastro over Tika", ours.median() / tika.median(), Goal.atMost(2));
    }

    private static ReadPdf withoutOcr(Path pdf) {
        return PdfExtractors.lastro(pdf, ScanReader.Mode.SKIP);
    }
}
