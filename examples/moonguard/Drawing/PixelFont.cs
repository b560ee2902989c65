namespace Moonguard.Drawing;

/// <summary>Capitals and digits. Any other character is a space.</summary>
internal static class PixelFont
{
    public const int Width = 5, Height = 7;

    private const string Letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-";

    // A byte for each row of each letter.
    private static readonly byte[] Rows = Convert.FromHexString(
        "0E11111F111111" + "1E11111E11111E" + "0E11101010110E" + "1E11111111111E" + "1F10101E10101F" +
        "1F10101E101010" + "0E11101711110F" + "1111111F111111" + "0E04040404040E" + "0702020202120C" +
        "11121418141211" + "1010101010101F" + "111B1515111111" + "11191513111111" + "0E11111111110E" +
        "1E11111E101010" + "0E11111115120D" + "1E11111E141211" + "0F10100E01011E" + "1F040404040404" +
        "1111111111110E" + "11111111110A04" + "11111115151B11" + "11110A040A1111" + "11110A04040404" +
        "1F01020408101F" + "0E11131519110E" + "040C040404040E" + "0E11010204081F" + "1E01010E01011E" +
        "02060A121F0202" + "1F101E0101110E" + "0608101E11110E" + "1F010204080808" + "0E11110E11110E" +
        "0E11110F01020C" + "0004041F040400" + "0000001F000000");

    public static bool IsLit(char letter, int column, int row)
    {
        int index = Letters.IndexOf(char.ToUpperInvariant(letter));
        return index >= 0 && (Rows[index * Height + row] >> (Width - 1 - column) & 1) != 0;
    }
}
