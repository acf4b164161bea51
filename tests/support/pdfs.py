"""Small PDF files, written by hand."""

SCAN = "q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
FONTS = (
    "/Latin<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    "/Han<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/STSong-Light"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
)


def page(*lines, font="Latin"):
    shown = " T* ".join(f"<{line.encode('gbk').hex()}> Tj" for line in lines)
    return f"BT /{font} 12 Tf 14 TL 20 700 Td {shown} ET"


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/Resources<</Font<<{FONTS}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n%âãÏÓ\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = (
        f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    )
    return (body + end).encode("latin-1")
