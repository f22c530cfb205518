import json
import runpy
import sys

from contexts import ROOT, write_files

SPEC = """
    package Device is
       Width : constant := 4;

       type Level is range -(2 ** Width) .. 2 ** Width - 1;
       --  How loud.

       type Byte is mod 2 ** (2 * Width);
       type Mode is (Off, Slow, Fast);
       subtype Running is Mode range Slow .. Fast;
       type Register is private;
       --  One word of the device.
    private
       type Register is record
          Speed : Running;
          Data : Byte;
       end record;
       for Register use record
          Speed at 0 range 0 .. Width - 1;
          DATA at 1 range 0 .. Byte'Size - 1;
       end record;
    end Device;
    """


def test_type_schema(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, {"device.ads": SPEC})
    monkeypatch.setattr(sys, "argv", ["type_schema.py", str(tmp_path), "Device"])
    runpy.run_path(str(ROOT / "examples" / "type_schema.py"), run_name="__main__")
    schema = json.loads(capsys.readouterr().out)["$defs"]
    assert schema["Level"] == {"description": "How loud.", "type": "integer", "minimum": -16, "maximum": 15}
    assert (schema["Byte"]["maximum"], schema["Running"]["enum"]) == (255, ["Slow", "Fast"])
    assert schema["Register"] == {
        "description": "One word of the device.",
        "properties": {"Speed": {"title": "Running", "bits": [0, 3]}, "Data": {"title": "Byte", "bits": [8, 15]}},
    }
