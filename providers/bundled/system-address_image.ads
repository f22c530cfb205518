function System.Address_Image (A : Address) return String with Pure;
