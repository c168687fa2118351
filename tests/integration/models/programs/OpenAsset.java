import com.example.new_.Models;
import com.example.new_.NetModel;
import java.io.*;
import java.nio.MappedByteBuffer;
import java.util.zip.*;

/** OpenAsset APK OFFSET. Android's Java classes are not to be had here, so two stand in. */
public class OpenAsset {
  public static class Descriptor implements Closeable {
    FileInputStream file;
    long offset, length;

    public long getStartOffset() { return offset; }
    public long getLength() { return length; }
    public FileDescriptor getFileDescriptor() throws IOException { return file.getFD(); }
    public void close() throws IOException { file.close(); }
  }

  public static class Assets {
    ZipFile apk;
    long offset;

    ZipEntry entry(String name) throws IOException {
      ZipEntry entry = apk.getEntry("assets/" + name);
      if (entry == null) throw new FileNotFoundException(name);
      return entry;
    }

    public InputStream open(String name) throws IOException {
      return apk.getInputStream(entry(name));
    }

    public Descriptor openFd(String name) throws IOException {
      if (entry(name).getMethod() != ZipEntry.STORED) throw new FileNotFoundException("compressed");
      Descriptor descriptor = new Descriptor();
      descriptor.file = new FileInputStream(apk.getName());
      descriptor.offset = offset;
      descriptor.length = entry(name).getSize();
      return descriptor;
    }
  }

  public static void main(String[] arguments) throws IOException {
    Assets assets = new Assets();
    assets.apk = new ZipFile(arguments[0]);
    assets.offset = Long.parseLong(arguments[1]);
    MappedByteBuffer model = NetModel.ASSET.map(assets);
    int misalignment = model.alignmentOffset(0, 16);
    CRC32 sum = new CRC32();
    sum.update(model);
    Models.Tensor input = NetModel.INPUT_0;
    System.out.println(sum.getValue() + " at " + misalignment);
    System.out.println(input.dtype + " " + input.shape + " " + input.strides + " " + input.bytes);
    System.out.println(Models.adspLibraryPath("/lib"));
  }
}
