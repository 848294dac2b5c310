package dev.lastro.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelFolder;
import dev.lastro.models.ModelSpec.Source.Hub;
import dev.lastro.models.ModelSpec.Source.PinnedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** The folder in which hub models are kept. A file gets its name there only once its checksum is right. */
public final class ModelCache {

    /** Bounds the disk that a wrong name can cost. It is far more than a processor can run. */
    private static final long MAX_MODEL_BYTES = 8L << 30;

    private static final int BUFFER_BYTES = 1 << 16;
    private static final int GIT_ID_LENGTH = 40;
    private static final Duration LOCK_POLL = Duration.ofMillis(200);

    /** Told how far a download is. */
    public interface Progress {
        void reached(long bytes, long totalBytes);
    }

    private final HubSettings settings;
    private final HubClient hub;

    public ModelCache(HubSettings settings) {
        this.settings = settings;
        this.hub = new HubClient(settings);
    }

    /** Empty unless all the model's files are here. It reads the disk only, which may be read-only. */
    public Optional<ModelFolder> find(Hub source) {
        try {
            return Optional.of(new ModelFolder(root(source), Files.readString(marker(source))))
                    .filter(ModelFolder::isComplete);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /**
     * Fetches what is missing, and takes up a broken download where it stopped.
     *
     * @throws ModelException that says what to do, if the hub cannot be reached or refuses
     */
    public ModelFolder pull(String model, Hub source, Progress progress) {
        try {
            Optional<ModelFolder> cached = find(source);
            return cached.isPresent() ? cached.get() : pullAlone(source, progress);
        } catch (HubClient.RefusedException e) {
            throw new ModelException(
                    model,
                    Kind.NOT_FOUND,
                    "%s does not give %s at %s (%s). Check the name, and for a private repository lastro.hub.token"
                            .formatted(settings.url(), source.repository(), source.revision(), e.getMessage()));
        } catch (FileSystemException e) {
            throw new ModelException(
                    model,
                    Kind.NOT_FOUND,
                    "cannot write to " + e.getFile() + ". Set lastro.hub.cache to a folder that this user may write");
        } catch (IOException | IllegalArgumentException e) {
            String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
            throw new ModelException(
                    model,
                    Kind.UNREACHABLE,
                    "cannot fetch %s from %s (%s). Set HTTPS_PROXY or lastro.hub.url; or run `lastro models pull %s` where there is a network, and copy its cache to %s"
                            .formatted(source.repository(), settings.url(), cause, model, settings.cache()));
        } catch (InterruptedException e) {
            throw ModelException.interrupted(model);
        }
    }

    /** Other processes wait for the lock, and then find the files there. */
    private ModelFolder pullAlone(Hub source, Progress progress) throws IOException, InterruptedException {
        Path root = Files.createDirectories(root(source));
        try (FileChannel lock =
                FileChannel.open(root.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            while (!tryLock(lock)) {
                Thread.sleep(LOCK_POLL);
            }
            List<PinnedFile> offered = source.pinned().isEmpty() ? hub.files(source) : source.pinned();
            String weights = weightsAmong(offered, source);
            List<PinnedFile> needed = offered.stream()
                    .filter(file -> ModelFolder.SETTINGS_FILES.contains(file.path())
                            || ModelFolder.withExternalData(weights).contains(file.path()))
                    .toList();
            long total = needed.stream().mapToLong(PinnedFile::size).sum();
            if (total > MAX_MODEL_BYTES) {
                throw new HubClient.RefusedException("its files are over 8 GiB");
            }
            long done = 0;
            for (PinnedFile file : needed) {
                long before = done;
                fetch(source, file, bytes -> progress.reached(before + bytes, total));
                done += file.size();
            }
            Files.writeString(marker(source), weights);
            return new ModelFolder(root, weights);
        }
    }

    private static boolean tryLock(FileChannel lock) throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private static String weightsAmong(List<PinnedFile> offered, Hub source) throws IOException {
        Set<String> paths = offered.stream().map(PinnedFile::path).collect(Collectors.toSet());
        List<String> wanted = source.file() == null ? ModelFolder.USUAL_FILES : List.of(source.file());
        return wanted.stream()
                .filter(file -> paths.contains(file) && paths.contains("tokenizer.json"))
                .findFirst()
                .orElseThrow(() ->
                        new HubClient.RefusedException("it lacks tokenizer.json, or " + String.join(" and ", wanted)));
    }

    private void fetch(Hub source, PinnedFile file, LongConsumer progress) throws IOException {
        Path target = root(source).resolve(file.path());
        if (Files.exists(target) && isIntact(target, file)) {
            return;
        }
        Path part = Files.createDirectories(requireNonNull(target.getParent())).resolve(target.getFileName() + ".part");
        try (FileChannel out = FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (out.size() < file.size()) {
                append(hub.open(source, file.path(), out.size()), out, file, progress);
            }
            out.force(/* metaData= */ false);
        }
        if (!isIntact(part, file)) {
            Files.delete(part);
            throw new IOException(file.path() + " does not have its checksum");
        }
        Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void append(HubClient.Transfer transfer, FileChannel out, PinnedFile file, LongConsumer progress)
            throws IOException {
        try (ReadableByteChannel in = Channels.newChannel(transfer.body())) {
            out.truncate(transfer.offset());
            long position = transfer.offset();
            while (position < file.size()) {
                long copied = out.transferFrom(in, position, Math.min(BUFFER_BYTES, file.size() - position));
                if (copied == 0) {
                    throw new IOException(file.path() + " broke off");
                }
                position += copied;
                progress.accept(position);
            }
        }
    }

    private static boolean isIntact(Path path, PinnedFile file) throws IOException {
        boolean isGitId = file.checksum().length() == GIT_ID_LENGTH;
        try {
            MessageDigest digest = MessageDigest.getInstance(isGitId ? "SHA-1" : "SHA-256");
            if (isGitId) {
                digest.update(("blob " + file.size() + "\0").getBytes(UTF_8));
            }
            Files.copy(path, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest()).equals(file.checksum());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has both", e);
        }
    }

    private Path root(Hub source) {
        return Path.of(settings.cache(), source.repository(), source.revision());
    }

    /** Written last. It holds the name of the weights, which the hub may have chosen. Two models can need different files of one revision. */
    private Path marker(Hub source) {
        String choice = source.pinned().isEmpty() ? requireNonNullElse(source.file(), "usual") : "pinned";
        return root(source).resolve(".complete-" + choice.replace('/', '-'));
    }
}
