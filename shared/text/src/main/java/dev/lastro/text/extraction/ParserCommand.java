package dev.lastro.text.extraction;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How a {@link ParserMain} is started: with this process's Java and class path, and none of its secrets. */
final class ParserCommand {

    private static final String BOOT_LAUNCHER = "org.springframework.boot.loader.launch.PropertiesLauncher";
    private static final Set<String> INHERITED =
            Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE", "SystemRoot", "TESSDATA_PREFIX");

    private ParserCommand() {}

    static ProcessBuilder of(Extractor.Settings settings, Workspace workspace) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + settings.heapBytes(),
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // Standard output carries the replies, and a crash report would hold parts of the file.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                "-Djava.awt.headless=true",
                // POI formats some numbers by the machine's own settings.
                "-Duser.language=en",
                "-Duser.country=US",
                "-Duser.timezone=UTC",
                "-Djava.io.tmpdir=" + workspace.folder(),
                "-Dpdfbox.fontcache=" + workspace.folder(),
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(entryPoint());
        command.add(workspace.folder().toString());
        command.add(String.valueOf(settings.textBytes()));
        command.add(settings.ocr().program());
        command.add(settings.ocr().languages());
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectError(workspace.errors().toFile());
        builder.environment().keySet().retainAll(INHERITED);
        return builder;
    }

    /** In the executable jar the classes are in nested jars, which only Spring Boot's launcher can read. */
    private static List<String> entryPoint() {
        String main = ParserMain.class.getName();
        boolean onClassPath = ClassLoader.getSystemResource(main.replace('.', '/') + ".class") != null;
        return onClassPath ? List.of(main) : List.of("-Dloader.main=" + main, BOOT_LAUNCHER);
    }
}
