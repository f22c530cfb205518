package GNAT.CPP is
end GNAT.CPP;
